"""Distances on one tile, from the distances at which a network meets its edges."""

from functools import lru_cache
from typing import Final

from wight_engine.board.layout import EDGES, STOP, Layout

FAR: Final = 99


class Distances:
    """How many cities, or how many towns, are passed on the way to each stop and piece of a layout."""

    def __init__(self, stops: list[int], pieces: list[int]) -> None:
        self.stops = stops
        self.pieces = pieces

    def plus(self, extra: int) -> "Distances":
        return Distances([n + extra for n in self.stops], [n + extra for n in self.pieces])

    def all_at(self, distance: int) -> "Distances":
        return Distances([distance] * len(self.stops), [distance] * len(self.pieces))


@lru_cache(maxsize=5_000)
def at_edges(within: tuple[int, ...]) -> tuple[int, ...]:
    """The distance of each edge, given the edges that lie within each distance."""
    return tuple(next((n for n, edges in enumerate(within) if edges >> edge & 1), FAR) for edge in EDGES)


def on_tile(
    layout: Layout, edges: tuple[int, ...], own_city: int | None, blocked: list[int], counting: str
) -> Distances:
    stops = layout.tile.stops
    arriving = [FAR] * len(stops)
    leaving = [*edges, *arriving]  # by end: the distance of track that is entered from there
    if own_city is not None:
        arriving[own_city] = 0
    for _ in stops:
        for index, stop in enumerate(stops):
            for end in layout.joined[STOP + index]:
                if leaving[end] < arriving[index]:
                    arriving[index] = leaving[end]
            if index not in blocked:
                leaving[STOP + index] = arriving[index] + (stop.kind == counting)
    return Distances(arriving, [min(leaving[a], leaving[b]) for a, b in layout.pieces])
