"""The hexes of the map, and how they meet.

Hexes are flat-topped. Edge 0 is south, and edges count clockwise. Sets of hexes and of stops are integers, with the
`bit` of each member.
"""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Final

from wight_engine.board.layout import EDGES, Layout
from wight_engine.box import hexes as printed_map
from wight_engine.box.hexes import PrintedHex, across
from wight_engine.box.tiles import ONE_FEWER_ON_THE_TWO_PLAYER_MAP, TILES, Tile

if TYPE_CHECKING:
    from wight_engine.board.links import Link

ALL_EDGES: Final = 0b111111
MOST_STOPS: Final = 3


def _stops_of(hex: PrintedHex) -> tuple[str, ...]:
    """Those that it may ever have: only a labelled hex can gain one."""
    return tuple([f"{hex.id}-{number}" for number in range(MOST_STOPS if hex.label else len(hex.stops))])


STOPS: Final = [stop for hex in printed_map.PRINTED_HEXES for stop in _stops_of(hex)]
STOP_NUMBER: Final = {stop: number for number, stop in enumerate(STOPS)}


class Hex:
    def __init__(self, printed: PrintedHex, index: int) -> None:
        self.id = printed.id
        self.name = printed.name
        self.title = f"{printed.id} ({printed.name})" if printed.name else printed.id
        self.walls = printed.walls
        self.terrain = printed.terrain
        self.cost = printed_map.TERRAIN_COST if printed.terrain else 0
        self.printed = Layout(Tile(printed.id, 0, printed.colour, printed.stops, printed.track, printed.label), 0)
        self.stops = _stops_of(printed)
        self.numbers = [STOP_NUMBER[stop] for stop in self.stops]
        self.index = index
        self.bit = 1 << index
        self.neighbours: dict[int, Hex] = {}  # across the edges that track may cross
        self.north = self.north_east = self.south_east = 0  # the `bit` of those neighbours
        self.open_edges = 0
        self.ways_out: list[Link | None] = [None] * len(EDGES)  # by edge; `links.py` makes them when it needs them

    def meet(self, edge: int, neighbour: "Hex") -> None:
        self.neighbours[edge] = neighbour
        self.open_edges |= 1 << edge
        self.north, self.north_east, self.south_east = self._beyond(3), self._beyond(4), self._beyond(5)

    def _beyond(self, edge: int) -> int:
        return self.neighbours[edge].bit if edge in self.neighbours else 0


@dataclass(frozen=True, slots=True)
class Island:
    hexes: dict[str, Hex]
    in_order: list[Hex]
    hex_of: dict[str, Hex]  # by the name of a stop
    supply: dict[str, int]


@cache
def island(two_player_map: bool) -> Island:
    missing = printed_map.OFF_THE_TWO_PLAYER_MAP if two_player_map else ()
    fewer = ONE_FEWER_ON_THE_TWO_PLAYER_MAP if two_player_map else ()
    hexes = {hex.id: Hex(hex, index) for index, hex in enumerate(printed_map.PRINTED_HEXES) if hex.id not in missing}
    for hex in hexes.values():
        for edge in EDGES:
            neighbour = hexes.get(across(hex.id, edge))
            if neighbour and edge not in hex.walls and _may_join(hex.id, neighbour.id):
                hex.meet(edge, neighbour)
    return Island(
        hexes=hexes,
        in_order=list(hexes.values()),
        hex_of={stop: hex for hex in hexes.values() for stop in hex.stops},
        supply={name: tile.count - (name in fewer) for name, tile in TILES.items()},
    )


def _may_join(*pair: str) -> bool:
    return printed_map.PIER_HEX not in pair or printed_map.PIER_APPROACH in pair
