"""Results as CSV, written a row at a time, and read as spreadsheets, pandas and R save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from wight.batches.files.cells import cell_of, text_of_cell, thousands_marks
from wight.batches.files.columns import column
from wight.batches.files.lines_file import BadResults, LinesFile, text_of
from wight.batches.files.rows import Row, require_room, row_of
from wight.types import GameLine

DELIMITERS = ",;\t|"
MOST_TITLE_LINES = 20

_LINE = re.compile(r"\ufeff?([^\r\n]*(?:\r\n?|\n)|[^\r\n]+)")


class CsvFile(LinesFile):
    """When a measure brings a new column, the rows so far are copied under a wider heading."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        super().__init__(path, text)
        self._columns: dict[str, None] = {}

    def add(self, line: GameLine) -> None:
        self._settle()
        row = {_name(name): cell for name, cell in row_of(line).items()}
        if new := {name: None for name in row if name not in self._columns}:
            require_room(len(self._columns) + len(new))
            is_first = not self._columns
            self._columns |= new
            if is_first:
                self._write(_record(new))
            elif self.path.is_file():
                self._set_content(self._as_written())
            else:
                raise OSError(None, "A pipe cannot take the new columns of a measure.", str(self.path))
        self._write(self._row(row))

    def _row(self, row: Row) -> bytes:
        return _record(text_of_cell(row.get(name)) for name in self._columns)

    def _as_written(self) -> bytes:
        """Columns that somebody has added stay."""
        for _, headings, _ in self._table(text := self._read_text(), self._delimiter(text)):
            self._columns |= dict.fromkeys(headings)
        rows = b"".join(self._row(row) for _, row in self._records())
        return _record(self._columns) + rows if self._columns else b""

    def _read_text(self) -> str:
        """A file that is continued loses a last row with no line end, since its last number may be cut short."""
        if self._text is not None:
            return self._text
        data = self.path.read_bytes()
        end = max(map(data.rfind, b"\n\0")) + 1  # in UTF-16, a zero may follow the line end
        return text_of(self.path, data[:end] if end else data)

    def _records(self) -> Iterator[tuple[int, Row]]:
        delimiter = self._delimiter(text := self._read_text())
        texts = (each for _, *row in self._table(text, delimiter) for each in zip(*row, strict=False))
        thousands = thousands_marks(texts, delimiter)
        for number, headings, row in self._table(text, delimiter):
            yield number, {name: cell_of(each, thousands) for name, each in zip(headings, row, strict=False)}

    def _delimiter(self, text: str) -> str:
        """The one by which a line near the top is the heading."""
        for line in islice(_lines(text), MOST_TITLE_LINES):
            for delimiter in DELIMITERS:
                if _is_heading(line.split(delimiter)):
                    return delimiter
        if text.strip():
            raise self._bad(1, "it is neither JSON, nor a table with the columns `index` and `bots.0`")
        return ","

    def _table(self, text: str, delimiter: str) -> Iterator[tuple[int, list[str], list[str]]]:
        """Each row's line, headings and texts. Files that were joined have a heading each."""
        rows = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        headings: list[str] = []
        done, last_line = 0, sum(1 for _ in _lines(text))
        try:
            for row in rows:
                number, done = done + 1, rows.line_num
                if len(row) == 1 and delimiter in row[0]:  # a spreadsheet that expected semicolons made it one cell
                    row = next(csv.reader(row, delimiter=delimiter))
                if _is_heading(row):
                    headings = self._headings(row)
                elif not headings or not "".join(row).strip():
                    continue
                elif len(row) < len(headings) and done == last_line and not text.endswith(("\n", "\r")):
                    self.is_torn = True
                elif "".join(row[len(headings) :]).strip() or {"reason", "commands"} & set(headings[len(row) :]):
                    raise self._bad(number, f"it has {len(row)} cells under {len(headings)} headings")
                else:
                    yield number, headings, row
        except csv.Error as error:
            # A row may be torn inside its quotes. A stray quote has swallowed whole rows.
            rest = "".join(islice(_lines(text), done + 1, None))
            if "unexpected end of data" not in str(error) or rest.count(delimiter) >= len(headings) - 1:
                raise self._bad(done + 1, f"it is not CSV ({error})") from None
            self.is_torn = True

    def _headings(self, row: list[str]) -> list[str]:
        names = [_name(heading) for heading in row]
        for name, count in Counter(names).items():
            if count > 1 and column(name):
                raise BadResults(f"{self.path} has {count} columns called `{name}`. Keep one.")
        return names


def _name(heading: str) -> str:
    return column(heading) or heading


def _is_heading(row: list[str]) -> bool:
    if "index" not in "".join(row).lower():
        return False
    names = set(map(column, row))
    return "index" in names and not names.isdisjoint(("bots", "bots.0", "bots.1", "scores.0"))


def _lines(text: str) -> Iterator[str]:
    return (line[1] for line in _LINE.finditer(text))


def _record(texts: Iterable[str]) -> bytes:
    csv.writer(written := io.StringIO()).writerow(texts)
    return written.getvalue().encode(errors="replace")
