"""The site names tiles by copy, and routes by the hexes between stops. This turns them into stops, and back."""

from collections import deque
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from engine import IllegalCommand, components
from engine.board.island import island
from engine.commands import LONGEST_PATH
from engine.data import Json
from wight.files.errors import quoted

Stretch = list[str]
"""A piece of a path from one stop to the next, both included."""


@cache
def _box() -> Json:
    """The full map and tile set. The smaller map only leaves things out."""
    return components()


@cache
def _edges() -> dict[tuple[str, str], int]:
    """For two neighbours, the edge of the first that faces the second."""
    hexes = island(False).hexes.values()
    return {(hex_.id, neighbour.id): edge for hex_ in hexes for edge, neighbour in hex_.neighbours.items()}


class Track:
    """Which copy of which tile lies on each hex."""

    def __init__(self) -> None:
        self.copies = {name: f"{name}-0" for name in _box()["hexes"]}
        self._faces: dict[str, tuple[Json, int]] = {name: (face, 0) for name, face in _box()["hexes"].items()}

    def lay(self, hex_: str, copy: str, rotation: int) -> None:
        self.copies[hex_] = copy
        self._faces[hex_] = (_box()["tiles"][copy.rpartition("-")[0]], rotation)

    def hex_of(self, copy: str) -> str | None:
        return next((hex_ for hex_, lying in self.copies.items() if lying == copy), None)

    def kind_of(self, stop: str) -> str:
        hex_, index = stop.split("-")
        kind: str = self._faces[hex_][0]["stops"][int(index)]["kind"]
        return kind

    def connections(self, path: Sequence[str]) -> list[list[str]]:
        """A legal path as the site's lists of hexes, one from each stop to the next."""
        places = [place for place, step in enumerate(path) if "-" in step]
        return [self._connection(path[start : end + 1]) for start, end in pairwise(places)]

    def _connection(self, stretch: Sequence[str]) -> list[str]:
        hexes = [step.partition("-")[0] for step in stretch]
        if hexes[0] != hexes[1]:
            return hexes
        if len(self._inner_stretches(hexes[0])) == 1:
            return hexes[:1]
        return [f"{hexes[0]} {'.'.join(sorted(stop.partition('-')[2] for stop in stretch))}"]

    def path(self, connections: list[list[Any]], nodes: list[Any]) -> list[str]:
        """The path that the site's lists of hexes describe. Raises `IllegalCommand` if they are not one line."""
        if sum(map(len, connections)) > 2 * LONGEST_PATH:
            raise IllegalCommand("no_such_track", "The `connections` of a route are longer than any track.")
        first, *rest = (self._stretches(hexes, nodes) for hexes in connections)
        paths = [path for start in first if (path := _join(start, rest))]
        if not paths:
            raise IllegalCommand("no_such_track", "The `connections` of a route do not join up.")
        return min(paths, key=self._faults)

    def _faults(self, path: list[str]) -> int:
        """Where a file does not say which stops of a hex it means, it means a legal route."""
        return len(path) - len(set(path)) + sum(self.kind_of(end) == "halt" for end in (path[0], path[-1]))

    def _stretches(self, hexes: list[Any], nodes: list[Any]) -> list[Stretch]:
        """What one list of hexes may mean, in both directions."""
        found: list[Stretch] = []
        named = all(isinstance(name, str) for name in hexes)
        if named and len(hexes) == 1:
            hex_, _, pair = hexes[0].partition(" ")
            inner = self._inner_stretches(hex_)
            meant = {f"{hex_}-{index}" for index in pair.split(".")} if pair else nodes
            found = [stretch for stretch in inner if all(stop in meant for stop in stretch)] or ([] if pair else inner)
        elif named and hexes:
            start, end = self._stop_facing(hexes[0], hexes[1]), self._stop_facing(hexes[-1], hexes[-2])
            found = [[start, *hexes[1:-1], end]] if start and end else []
        if not found:
            raise IllegalCommand("no_such_track", f"No track joins two stops along {quoted(hexes)}.")
        return [*found, *(stretch[::-1] for stretch in found)]

    def _inner_stretches(self, hex_: str) -> list[Stretch]:
        track = self._faces[hex_][0]["track"] if hex_ in self._faces else ()
        return [[f"{hex_}-{a[1:]}", f"{hex_}-{b[1:]}"] for a, b in track if a[0] == b[0] == "s"]

    def _stop_facing(self, hex_: str, neighbour: str) -> str | None:
        """An edge has at most one piece of track, so it leads to one stop at most."""
        if (edge := _edges().get((hex_, neighbour))) is None:
            return None
        face, rotation = self._faces[hex_]
        end = f"e{(edge - rotation) % 6}"
        return next((f"{hex_}-{b[1:]}" for a, b in face["track"] if a == end and b[0] == "s"), None)


def _join(start: Stretch, rest: list[list[Stretch]]) -> list[str] | None:
    path = list(start)
    for choices in rest:
        onward = [stretch for stretch in choices if stretch[0] == path[-1]]
        if not onward:
            return None
        path += next((stretch for stretch in onward if stretch[-1] not in path), onward[0])[1:]
    return path


class TileSupply:
    """The site lays the copy that has been in the box longest."""

    def __init__(self, options: Sequence[str]) -> None:
        tiles = components(options)["tiles"]
        self._copies = {name: deque(f"{name}-{n}" for n in range(tile["count"])) for name, tile in tiles.items()}

    def swap(self, tile: str, replaced: str) -> str:
        """Take a copy of a tile, and put back the copy that it replaces unless that is printed on the map."""
        if (box := self._copies.get(replaced.rpartition("-")[0])) is not None:
            box.append(replaced)
        return self._copies[tile].popleft()
