"""The island as a track builder sees it: neighbours, what a tile offers, and how far off the cities are."""

from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from typing import Final

from wight.bots.box import BOX
from wight.types import FaceInfo, HexInfo, StopKind
from wight_engine import box_contents
from wight_engine.board.island import island
from wight_engine.board.layout import EDGES, LAYOUTS, Layout
from wight_engine.box.hexes import across

# What a city will earn in the end, by its label.
PROMISE: Final = {None: 24, "B": 18, "C": 32, "M": 18, "N": 42, "R": 38, "V": 30}
FADING: Final = 0.62  # the part of a city's promise that is felt one hex further off
TERRAIN: Final = 1.2  # in hexes


@dataclass(frozen=True, slots=True)
class Shape:
    """A tile turned one way, or what is printed on a hex."""

    edges: int  # a bit for each
    city_revenue: int  # of its best city
    town_revenue: int
    halts: int
    is_open: bool  # it has no track yet

    def has(self, edge: int) -> bool:
        return self.edges >> edge & 1 == 1


@dataclass(frozen=True, slots=True)
class Lure:
    """A city hex, as it is felt on another."""

    promise: float
    bit: int  # of that hex


class Site:
    def __init__(self, id: str, printed: Shape, cost: int, lures: list[Lure]) -> None:
        self.index = island(False).hexes[id].index
        self.bit = _bit(id)
        self.printed = printed
        self.cost = cost
        self.lures = lures  # the greatest first
        self.neighbours: list[Site | None] = []  # by edge, across those that track may cross

    def promise(self, reached: int) -> float:
        """Of the best city that is not in this set of hexes."""
        for lure in self.lures:
            if not reached & lure.bit:
                return lure.promise
        return 0.0


def _bit(hex: str) -> int:
    return island(False).hexes[hex].bit


def shape(layout: Layout) -> Shape:
    """Of a tile."""
    return _SHAPES[layout.number]


@cache
def sites(two_player_map: bool) -> dict[str, Site]:
    hexes = box_contents(["two_player_map"] if two_player_map else [])["hexes"]
    neighbours = {name: _neighbours(name, hexes) for name in hexes}
    promises: dict[str, list[tuple[float, str]]] = {name: [] for name in hexes}
    for city, hex in hexes.items():
        if any(stop["kind"] == "city" for stop in hex["stops"]):
            for name, distance in _distances(city, hexes, neighbours).items():
                promises[name].append((round(PROMISE[hex.get("label")] * FADING**distance, 3), city))
    found = {}
    for name, hex in hexes.items():
        lures = [Lure(promise, _bit(city)) for promise, city in sorted(promises[name], reverse=True)]
        found[name] = Site(name, _shape(hex, 0), hex.get("cost", 0), lures)
    for name, site in found.items():
        site.neighbours = [found[neighbours[name][edge]] if edge in neighbours[name] else None for edge in EDGES]
    return found


def _shape(tile: FaceInfo, rotation: int) -> Shape:
    edges = sum({1 << (int(end[1]) + rotation) % 6 for piece in tile["track"] for end in piece if end[0] == "e"})
    cities, towns = _revenues(tile, "city"), _revenues(tile, "town")
    halts = sum(stop["kind"] == "halt" for stop in tile["stops"])
    return Shape(edges, max(cities, default=0), sum(towns), halts, tile["colour"] == "white")


def _revenues(tile: FaceInfo, kind: StopKind) -> list[int]:
    revenues = [stop["revenue"] for stop in tile["stops"] if stop["kind"] == kind]
    return [revenue for revenue in revenues if isinstance(revenue, int)]  # only the pier's is not


def _neighbours(name: str, hexes: dict[str, HexInfo]) -> dict[int, str]:
    found = {}
    for edge in EDGES:
        other = across(name, edge)
        if other in hexes and edge not in hexes[name].get("walls", ()):
            found[edge] = other
    return found


def _distances(city: str, hexes: dict[str, HexInfo], neighbours: dict[str, dict[int, str]]) -> dict[str, float]:
    """In tiles to lay. Printed track can only be joined where it points."""
    found: dict[str, float] = {}
    ahead = [(TERRAIN * ("cost" in hexes[city]), city)]
    while ahead:
        distance, name = heappop(ahead)
        if name in found:
            continue
        found[name], printed = distance, _shape(hexes[name], 0)
        for edge, other in neighbours[name].items():
            if (printed.is_open or printed.has(edge)) and hexes[other]["colour"] == "white":
                heappush(ahead, (distance + 1 + TERRAIN * ("cost" in hexes[other]), other))
    return found


_SHAPES: Final = [_shape(BOX["tiles"][layout.tile.name], layout.rotation) for layout in LAYOUTS]
