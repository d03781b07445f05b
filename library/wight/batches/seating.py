"""Who sits where in a game. It depends on the game's index alone, so any batch can be split or continued."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def seated(bots: Sequence[T], index: int, table_size: int | None = None) -> list[T]:
    """The bots by seat. With no `table_size` all play, and after each game the first goes to the last seat."""
    if table_size is None:
        turns = index % len(bots)
        return [*bots[turns:], *bots[:turns]]
    return [bots[place] for place in _table(len(bots), table_size, index)]


def _table(count: int, size: int, index: int) -> list[int]:
    """Think of the bots in a ring. A pattern of places is turned once round it, which gives each bot each seat once.

    Evenly spaced patterns come first, since they spread the meetings best. In the end each order of each table has
    come up once, and it all starts again.
    """
    pattern, first = divmod(index, count)
    pattern, gap = divmod(pattern, count - 1)
    table = [first, (first + gap + 1) % count]
    while len(table) < size:
        onward = ((table[-1] + gap + 1 + step) % count for step in range(count))
        free = [place for place in onward if place not in table]
        pattern, choice = divmod(pattern, len(free))
        table.append(free[choice])
    return table
