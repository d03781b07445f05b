"""Results as CSV, written a row at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from wight.batches.files.lines_file import BadLine, LinesFile
from wight.batches.files.rows import Cell, line_of, require_room, row_of
from wight.types import GameLine

# What a spreadsheet would take for a formula, a number, a date or a truth value, and the mark itself.
_NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r\n]|\s*(true|false|[\d.][\d\s.,:/%-]*(e[-+]?\d+)?)?\Z", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d{1,300}(\.\d+)?(e[-+]?\d+)?", re.IGNORECASE)
_CONSTANTS: dict[str, Cell] = {"": None, "true": True, "false": False}


class CsvFile(LinesFile):
    """When a measure brings a new column, the rows so far are copied under a wider heading."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._columns: list[str] = []

    def read(self) -> Iterator[GameLine]:
        records = self._records()
        self._columns = next(records, [])
        if self.path.stat().st_size and "index" not in self._columns:
            raise BadLine
        for record in records:
            if len(record) != len(self._columns):
                raise BadLine
            yield line_of(dict(zip(self._columns, map(_cell, record), strict=True)))

    def open(self, keep: bool) -> None:
        super().open(keep)
        self._columns = self._columns if keep else []

    def add(self, line: GameLine) -> None:
        row = row_of(line)
        known = set(self._columns)
        if new := [name for name in row if name not in known]:
            require_room(len(known) + len(new))
            if known:
                self._widen(new)
            else:
                self._write(_record(new))
            self._columns += new
        self._write(_record(_text(row.get(name)) for name in self._columns))

    def _records(self) -> Iterator[list[str]]:
        self._size_read = 0
        with self.path.open("rb") as file:
            texts = (text.decode("utf-8-sig") for text in takewhile(lambda text: text.endswith(b"\n"), file))
            try:
                for record in csv.reader(texts, strict=True):
                    self._size_read = file.tell()
                    yield record
            except (csv.Error, UnicodeError) as error:
                if "unexpected end of data" not in str(error):  # that is a torn row, inside its quotes
                    raise BadLine from None

    def _widen(self, new: list[str]) -> None:
        if not self.path.is_file():
            raise OSError(None, "A pipe cannot take the new columns of a measure.", str(self.path))
        path = self.path.resolve()
        wider = path.with_name(f".{path.name}.part")
        with wider.open("wb") as file:
            for number, record in enumerate(self._records()):
                file.write(_record(record + ([""] * len(new) if number else new)))
        self.close()
        wider.replace(path)
        self._file, self._kept = io.FileIO(path, "a"), None


def _record(texts: Iterable[str]) -> bytes:
    csv.writer(written := io.StringIO()).writerow(texts)
    return written.getvalue().encode(errors="replace")


def _text(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if _NOT_TEXT.match(cell) else cell
    return "" if cell is None else str(cell).lower()


def _cell(text: str) -> Cell:
    if number := _NUMBER.fullmatch(text):
        return float(text) if number.lastindex else int(text)
    return _CONSTANTS.get(text.lower(), text.removeprefix("'"))
