"""The site names tiles by copy, and routes by the hexes between stops. This turns them into stops, and back."""

from collections import deque
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from wight.files.errors import quoted
from wight.types import Components, StopKind
from wight_engine import IllegalCommand, box_contents
from wight_engine.board.island import island
from wight_engine.wording import say

Stretch = list[str]
"""A piece of a path from one stop to the next, both included."""


@cache
def _box() -> Components:
    """The full map and tile set. The smaller map only leaves things out."""
    return box_contents()


class Face(NamedTuple):
    """What a tile shows on one hex."""

    kinds: dict[str, StopKind]  # of each stop
    facing: dict[str, str]  # the stop that track from each neighbour leads to: an edge has one piece at most
    inner: list[Stretch]


NO_FACE = Face({}, {}, [])


@lru_cache(maxsize=2048)
def _face(hex_: str, tile: str, rotation: int) -> Face:
    shown = _box()["hexes"][tile] if tile == hex_ else _box()["tiles"][tile]
    neighbours = island(False).hexes[hex_].neighbours
    face = Face({f"{hex_}-{index}": stop["kind"] for index, stop in enumerate(shown["stops"])}, {}, [])
    for start, end in shown["track"]:
        if start[0] == end[0] == "s":
            face.inner.append([f"{hex_}-{start[1:]}", f"{hex_}-{end[1:]}"])
        elif end[0] == "s" and (neighbour := neighbours.get((int(start[1:]) + rotation) % 6)):
            face.facing[neighbour.id] = f"{hex_}-{end[1:]}"
    return face


class Track:
    """Which copy of which tile lies on each hex. A printed tile has the name of its hex."""

    def __init__(self) -> None:
        self.copies = {hex_: f"{hex_}-0" for hex_ in _box()["hexes"]}
        self._faces = {hex_: _face(hex_, hex_, 0) for hex_ in self.copies}

    def lay(self, hex_: str, copy: str, rotation: int) -> None:
        self.copies[hex_] = copy
        self._faces[hex_] = _face(hex_, copy.rpartition("-")[0], rotation)

    def hex_of(self, copy: str) -> str | None:
        return next((hex_ for hex_, lying in self.copies.items() if lying == copy), None)

    def kind_of(self, stop: str) -> StopKind:
        return self._faces[stop.partition("-")[0]].kinds[stop]

    def connections(self, path: Sequence[str]) -> list[list[str]]:
        """A legal path as the site's lists of hexes, one from each stop to the next."""
        places = [place for place, step in enumerate(path) if "-" in step]
        return [self._connection(path[start : end + 1]) for start, end in pairwise(places)]

    def _connection(self, stretch: Sequence[str]) -> list[str]:
        hexes = [step.partition("-")[0] for step in stretch]
        if hexes[0] != hexes[1]:
            return hexes
        if len(self._faces[hexes[0]].inner) == 1:
            return hexes[:1]
        return [f"{hexes[0]} {'.'.join(sorted(stop.partition('-')[2] for stop in stretch))}"]

    def path(self, connections: list[list[str]], nodes: list[str]) -> list[str]:
        """The path that the site's lists of hexes describe. Raises `IllegalCommand` if they are not one line."""
        first, *rest = (self._stretches(hexes, nodes) for hexes in connections)
        paths = [path for start in first if (path := _join(start, rest))]
        if not paths:
            raise IllegalCommand("no_such_track", say("The `connections` of a route do not join up."))
        return min(paths, key=self._faults) if len(paths) > 1 else paths[0]

    def _faults(self, path: list[str]) -> int:
        """Where a file does not say which stops of a hex it means, it means a legal route."""
        return len(path) - len(set(path)) + sum(self.kind_of(end) == "halt" for end in (path[0], path[-1]))

    def _stretches(self, hexes: list[str], nodes: list[str]) -> list[Stretch]:
        """What one list of hexes may mean, in both directions."""
        if len(hexes) > 1:
            start = self._faces.get(hexes[0], NO_FACE).facing.get(hexes[1])
            end = self._faces.get(hexes[-1], NO_FACE).facing.get(hexes[-2])
            if start and end:
                stretch = [start, *hexes[1:-1], end]
                return [stretch, stretch[::-1]]
        elif hexes and (found := self._inside(hexes[0], nodes)):
            return found + [stretch[::-1] for stretch in found]
        raise IllegalCommand("no_such_track", say("No track joins two stops along {hexes}.", hexes=quoted(hexes)))

    def _inside(self, name: str, nodes: list[str]) -> list[Stretch]:
        """The stretches that `H4` or `F2 0.1` may mean."""
        hex_, _, pair = name.partition(" ")
        inner = self._faces.get(hex_, NO_FACE).inner
        meant = [f"{hex_}-{index}" for index in pair.split(".", 1)] if pair else nodes
        named = [[start, end] for start, end in inner if start in meant and end in meant]
        return named if named or pair else inner


def _join(start: Stretch, rest: list[list[Stretch]]) -> list[str] | None:
    path = list(start)
    for choices in rest:
        onward = [stretch for stretch in choices if stretch[0] == path[-1]]
        if not onward:
            return None
        if len(onward) > 1:
            onward.sort(key=lambda stretch: stretch[-1] in path)
        path += onward[0][1:]
    return path


class TileSupply:
    """The site lays the copy that has been in the box longest."""

    def __init__(self, options: Sequence[str]) -> None:
        tiles = box_contents(options)["tiles"]
        self._copies = {name: deque(f"{name}-{n}" for n in range(tile["count"])) for name, tile in tiles.items()}

    def swap(self, tile: str, replaced: str) -> str:
        """Take a copy of a tile, and put back the copy that it replaces unless that is printed on the map."""
        if (box := self._copies.get(replaced.rpartition("-")[0])) is not None:
            box.append(replaced)
        return self._copies[tile].popleft()
