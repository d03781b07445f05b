"""A game's line as one flat row, whose columns have names such as `scores.0` and `measures.phases.3`."""

import errno
from collections.abc import Iterator, Mapping
from typing import Any, cast

from wight.batches.files.lines_file import BadLine
from wight.types import GameLine

Cell = str | int | float | bool | None
Row = dict[str, Cell]

MAX_COLUMNS = 4_000
MEASURES = "measures."


def row_of(line: GameLine) -> Row:
    """A failed game has the same columns as a finished one, except for the measures."""
    whole = {
        "index": line["index"],
        "bots": line["bots"],
        "revision": line.get("revision"),
        "scores": line.get("scores", [None] * len(line["bots"])),
        **{key: line.get(key) for key in ("reason", "commands", "error")},
        "measures": line.get("measures", {}),
    }
    return {name: cell for key, value in whole.items() for name, cell in _cells(key, value)}


def line_of(row: Mapping[str, Cell]) -> GameLine:
    """The line that gives this row. Its measures stay flat. Raises `BadLine`."""
    if "index" not in row or "bots.0" not in row:
        raise BadLine
    line: dict[str, Any] = {}
    for name, cell in row.items():
        if name.startswith(MEASURES):
            line.setdefault("measures", {})[name.removeprefix(MEASURES)] = cell
        elif cell is not None and name.startswith(("bots.", "scores.")):
            line.setdefault(name.partition(".")[0], []).append(cell)
        elif cell is not None:
            line[name] = cell
    return cast(GameLine, line)


def require_room(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise OSError(errno.E2BIG, f"The measures need over {MAX_COLUMNS:,} columns. Write JSON Lines instead.")


def _cells(name: str, value: Any) -> Iterator[tuple[str, Cell]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _cells(f"{name}.{key}", inner)
    else:
        yield name, value
