"""Results as JSON Lines, and what all formats share."""

import json
import re
from collections.abc import Iterator, Mapping
from io import FileIO
from pathlib import Path
from typing import Any

from wight.batches.files.rows import line_of
from wight.types import GameLine

Record = Mapping[str, Any]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_BETWEEN_VALUES = re.compile(r"[\s\ufeff]*")


class BadResults(ValueError):
    """A file is not the results of one experiment."""


class LinesFile:
    """To continue a file, `read` it to its end, and then `open` it with `keep`. Nothing is lost before an `add`."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self.is_torn = False  # whether `read` has left out a last line, which a full disk or a power cut has torn
        self._text = text
        self._file: FileIO | None = None
        self._keep: bool | None = None  # whether the lines in the file stay, until that is settled

    def exists(self) -> bool:
        return self.path.is_file()

    def read(self) -> Iterator[GameLine]:
        """The games in the file's order. Raises `BadResults` or `OSError`."""
        for number, record in self._records():
            try:
                line = line_of(record)
            except (ValueError, RecursionError) as error:
                raise self._bad(number, str(error)) from None
            yield line

    def open(self, keep: bool) -> None:
        self._keep = keep if self.path.is_file() else None
        self._file = FileIO(self.path, "a")

    def add(self, line: GameLine) -> None:
        self._settle()
        self._write(_dumped(line))

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _records(self) -> Iterator[tuple[int, Record]]:
        """Each with its line's number. A value may span lines, and be a list of games, as jq and pandas write them."""
        text, decoder, number = self._read_text(), json.JSONDecoder(), 1
        start = end = 0
        while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
            number += text.count("\n", start, start := gap.end())
            try:
                value, end = decoder.raw_decode(text, start)
            except (ValueError, RecursionError) as error:
                if end and text.find("\n", start) < 0 and text.startswith(("{", "\0"), start):
                    self.is_torn = True
                    return
                raise self._bad(number, f"it is not JSON ({error})") from None
            for record in value if isinstance(value, list) else [value]:
                if not isinstance(record, dict):
                    raise self._bad(number, "it is not a JSON object")
                yield number, record

    def _read_text(self) -> str:
        return text_of(self.path, self.path.read_bytes()) if self._text is None else self._text

    def _bad(self, number: int, why: str) -> BadResults:
        return BadResults(f"Line {number} of {self.path} is not the result of a game: {why}.")

    def _as_written(self) -> bytes:
        """The file's games, as wight would have written them."""
        return b"".join(_dumped(record) for _, record in self._records())

    def _settle(self) -> None:
        if self._keep is not None:
            self._set_content(self._as_written() if self._keep else b"")
            self._keep = None

    def _set_content(self, content: bytes) -> None:
        """Cuts the file down to this. One that was saved in another way is replaced, in one step."""
        assert self._file
        with self.path.open("rb") as file:
            is_same = file.read(len(content)) == content
        if is_same:
            self._file.truncate(len(content))
            return
        path = self.path.resolve()
        unfinished = path.with_name(f".{path.name}.part")
        unfinished.write_bytes(content)
        self._file.close()
        unfinished.replace(path)
        self._file = FileIO(path, "a")

    def _write(self, unwritten: bytes) -> None:
        assert self._file
        while unwritten:
            unwritten = unwritten[self._file.write(unwritten) :]


def text_of(path: Path, data: bytes) -> str:
    """Raises `BadResults`."""
    from charset_normalizer import from_bytes  # slow to import, and most programs read no results

    if (found := from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()) is None:
        raise BadResults(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Unpack it, or save it as CSV UTF-8.")
    return str(found)


def _dumped(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"
