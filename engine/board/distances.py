"""Distances on one tile, from the distances at which a network meets its edges."""

from typing import NamedTuple

from engine.board.layout import EDGES, STOP, Layout

FAR = 99


class Distances(NamedTuple):
    """How many cities, or how many towns, are passed on the way to each stop and piece of a layout."""

    stops: list[int]
    pieces: list[int]

    def plus(self, extra: int) -> "Distances":
        return Distances([n + extra for n in self.stops], [n + extra for n in self.pieces])

    def all_at(self, distance: int) -> "Distances":
        return Distances([distance] * len(self.stops), [distance] * len(self.pieces))


def at_edges(within: tuple[int, ...]) -> list[int]:
    """The distance of each edge, given the edges that lie within each distance."""
    return [next((n for n, edges in enumerate(within) if edges >> edge & 1), FAR) for edge in EDGES]


def on_tile(layout: Layout, edges: list[int], own_city: int | None, blocked: list[int], counting: str) -> Distances:
    stops = layout.tile.stops
    arriving = [0 if index == own_city else FAR for index in range(len(stops))]
    leaving = edges + [FAR] * len(stops)  # by end: the distance of track that is entered from there
    for _ in stops:
        for index, stop in enumerate(stops):
            for end in layout.joined[STOP + index]:
                arriving[index] = min(arriving[index], leaving[end])
            if index not in blocked:
                leaving[STOP + index] = arriving[index] + (stop.kind == counting)
    return Distances(arriving, [min(leaving[a], leaving[b]) for a, b in layout.pieces])
