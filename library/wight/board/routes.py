"""Finds the pieces of track under the routes of a run."""

from collections.abc import Iterator, Sequence

# A hex, and what a piece of its track joins: its own stops, or the hexes next to it.
Stretch = tuple[str, frozenset[str]]


def hex_of(place: str) -> str:
    return place.partition("-")[0]


def stretches(path: Sequence[str]) -> Iterator[Stretch]:
    """Each piece of track that a path runs over."""
    for index, place in enumerate(path):
        here = hex_of(place)
        adjacent = [*path[max(index - 1, 0) : index], *path[index + 1 : index + 2]]
        ends = [other if hex_of(other) == here else hex_of(other) for other in adjacent]
        if place == here:
            yield here, frozenset(ends)
        else:
            yield from ((here, frozenset((place, end))) for end in ends)
