"""Results as JSON Lines."""

import json
from collections.abc import Iterator
from io import FileIO
from pathlib import Path

from wight.types import GameLine


class BadLine(ValueError):
    """What was read is not a game's line."""


class LinesFile:
    """To continue a file, `read` it to its end, and then `open` it with `keep`. Nothing is lost before an `add`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file: FileIO | None = None
        self._size_read = 0
        self._kept: int | None = None  # the size to which the file is still to be cut

    def exists(self) -> bool:
        return self.path.is_file()

    def read(self) -> Iterator[GameLine]:
        """Leaves out a last line that a full disk or a power cut has torn. Raises `BadLine` or `OSError`."""
        self._size_read = 0
        with self.path.open("rb") as file:
            for text in file:
                if not text.endswith(b"\n"):
                    if self._size_read:
                        return
                    raise BadLine
                try:
                    yield json.loads(text)
                except (ValueError, RecursionError):
                    raise BadLine from None
                self._size_read += len(text)

    def open(self, keep: bool) -> None:
        if self.path.is_file():
            self._kept = self._size_read if keep else 0
        self._file = FileIO(self.path, "a")

    def add(self, line: GameLine) -> None:
        self._write(json.dumps(line).encode() + b"\n")

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _write(self, unwritten: bytes) -> None:
        assert self._file
        if self._kept is not None:
            self._file.truncate(self._kept)
            self._kept = None
        while unwritten:
            unwritten = unwritten[self._file.write(unwritten) :]
