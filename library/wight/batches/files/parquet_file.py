"""Results as Parquet, which can neither be added to nor be read before it is whole."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from wight.batches.files.columns import type_of
from wight.batches.files.lines_file import BadResults, LinesFile, Record
from wight.batches.files.rows import Row, require_room, row_of
from wight.measures.flat import Cell
from wight.types import GameLine

CELLS_AT_ONCE = 500_000


class ParquetFile(LinesFile):
    """Games go to `NAME.parquet.jsonl` as they are played, and from there into the file at the end.

    A batch that was killed leaves those lines behind, and they are what is read and continued.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path.with_name(f"{path.name}.jsonl"))
        self._target, self._arrow = path, _pyarrow()
        self._unpack = False

    def exists(self) -> bool:
        return self._has_lines() or self._target.is_file()

    def open(self, keep: bool) -> None:
        self._unpack = keep and not self._has_lines()
        super().open(keep)

    def add(self, line: GameLine) -> None:
        if self._unpack:
            for earlier in self.read():
                super().add(earlier)
            self._unpack = False
        super().add(line)

    def close(self) -> None:
        is_due = self._has_lines() and not self._unpack
        if is_due and self._keep:
            self._settle()
        super().close()
        if is_due:
            self._pack()
        self.path.unlink(missing_ok=True)

    def _has_lines(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size > 0

    def _records(self) -> Iterator[tuple[int, Record]]:
        return super()._records() if self._has_lines() else enumerate(self._target_rows(), 1)

    def _bad(self, number: int, why: str) -> BadResults:
        return BadResults(f"Row {number} of {self._target} is not the result of a game: {why}.")

    def _target_rows(self) -> Iterator[Record]:
        try:
            with self._target.open("rb") as file:
                table = self._arrow.parquet.ParquetFile(file)
                for rows in table.iter_batches(1 + CELLS_AT_ONCE // (1 + len(table.schema_arrow)), use_threads=False):
                    yield from rows.to_pylist()
        except self._arrow.ArrowException:
            raise BadResults(f"{self._target} is not a whole Parquet file.") from None

    def _rows_to_pack(self) -> Iterator[Row]:
        with self.path.open("rb") as file:
            yield from (row_of(json.loads(text)) for text in file if text.endswith(b"\n"))

    def _pack(self) -> None:
        kinds: dict[str, set[type]] = {}
        for row in self._rows_to_pack():
            for name, cell in row.items():
                kinds.setdefault(name, set()).add(_kind(cell))
            require_room(len(kinds))
        types = {name: _type(name, found - {type(None)}) for name, found in kinds.items()}
        schema, rows = self._arrow.schema(types), self._rows_to_pack()
        unfinished = self._target.with_name(f".{self._target.name}.part")
        with unfinished.open("wb") as file, self._arrow.parquet.ParquetWriter(file, schema) as writer:
            while group := list(islice(rows, CELLS_AT_ONCE // len(types))):
                columns = {name: [_as(type_, row.get(name)) for row in group] for name, type_ in types.items()}
                writer.write_table(self._arrow.table(columns, schema))
        unfinished.replace(self._target)


def _pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise ImportError("Parquet needs the extra `lab`: pip install 'wight-1860[lab]'") from None
    return pyarrow


def _kind(cell: Cell) -> type:
    return str if isinstance(cell, int) and abs(cell) >= 2**63 else type(cell)


def _type(name: str, kinds: set[type]) -> str:
    """A column of mixed kinds is text. One with no value and no known type is null, which joins with any other."""
    if not kinds:
        return "null" if type_of(name) is None else "int64" if type_of(name) is int else "string"
    if kinds <= {int, float}:
        return "float64" if float in kinds else "int64"
    return "bool" if kinds == {bool} else "string"


def _as(type_: str, cell: Cell) -> Cell:
    if cell is None:
        return None
    if type_ == "string":
        return cell if isinstance(cell, str) else json.dumps(cell)
    return float(cell) if type_ == "float64" else cell
