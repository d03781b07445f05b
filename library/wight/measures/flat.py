"""Measures as single values with dotted names, such as `auction.IOW.seat`."""

from collections.abc import Iterator
from typing import Any

from wight.types import GameLine

Cell = str | int | float | bool | None


def flat_measures(line: GameLine) -> dict[str, Cell]:
    return {name: cell for key, value in line.get("measures", {}).items() for name, cell in cells(key, value)}


def cells(name: str, value: Any) -> Iterator[tuple[str, Cell]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from cells(f"{name}.{key}", inner)
    else:
        yield name, value
