"""The map of the island, as it is printed."""

from dataclasses import dataclass
from typing import Final

from wight_engine.box.tiles import PIER, Stop, city, town
from wight_engine.types import Colour, Terrain

TERRAIN_COST: Final = 60
# The columns and rows from a hex to its neighbour across each edge. Edge 0 is south, and edges count clockwise.
EDGE_OFFSETS: Final = ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1))
OPPOSITE: Final[tuple[int, ...]] = (3, 4, 5, 0, 1, 2)


@dataclass(frozen=True, slots=True)
class PrintedHex:
    id: str
    name: str | None = None
    stops: tuple[Stop, ...] = ()
    label: str | None = None
    colour: Colour = "white"
    track: str = ""
    walls: tuple[int, ...] = ()
    terrain: Terrain | None = None


PRINTED_HEXES: Final = (
    PrintedHex("A5", "Norton Green", (town(0),), walls=(4,)),
    PrintedHex("A7", "Totland", (city(0),)),
    PrintedHex("B4", "Yarmouth", (city(0),), walls=(1,)),
    PrintedHex("B6", "Freshwater", (city(0),)),
    PrintedHex("C5", "Ningwood", (town(0),)),
    PrintedHex("C7", "Shalcombe", (town(0),), terrain="mountain"),
    PrintedHex("D4", terrain="water"),
    PrintedHex("D6", "Calbourne", (town(0),)),
    PrintedHex("D8"),
    PrintedHex("E3"),
    PrintedHex("E5", "Watchingwell", (town(0),)),
    PrintedHex("E7", terrain="mountain"),
    PrintedHex("E9", "Shorwell", (city(0),), label="B"),
    PrintedHex("E11"),
    PrintedHex("F2", "Cowes", (city(0), town(0), town(0)), label="C", walls=(4, 5)),
    PrintedHex("F4", "Cement Mills", (town(0),), walls=(4,)),
    PrintedHex("F6", "Carisbrooke", (town(0),)),
    PrintedHex("F8", terrain="mountain"),
    PrintedHex("F10", "Chale Green", (town(0),)),
    PrintedHex("F12", "Chale", (city(0),)),
    PrintedHex("G1", "East Cowes", (town(0),), walls=(1,)),
    PrintedHex("G3", "Whippingham", (town(0),), walls=(1, 2)),
    PrintedHex("G5", "Newport", (city(30),), label="N", colour="yellow", track="e2-s0 e3-s0"),
    PrintedHex("G7", "Merstone", (city(10), town(0)), label="M", colour="yellow", track="e5-s0"),
    PrintedHex("G9", "Godshill", (city(0),), label="B"),
    PrintedHex("G11", "Whitwell", (town(0),)),
    PrintedHex("G13", terrain="mountain"),
    PrintedHex("H2", terrain="water"),
    PrintedHex("H4", "Wooton & Havenstreet", (town(0), town(0))),
    PrintedHex("H6", terrain="mountain"),
    PrintedHex("H8", "Horringford", (town(0),)),
    PrintedHex("H10", "Wroxall", (town(0),), terrain="mountain"),
    PrintedHex("H12", "St. Lawrence", (town(0),), terrain="mountain"),
    PrintedHex("I3", "Ryde Esp", (city(30),), label="R", colour="yellow", track="e5-s0"),
    PrintedHex("I5", "Ashey", (town(0),), walls=(0,)),
    PrintedHex("I7", "Newchurch & Alverstone", (town(0), town(0)), walls=(3,)),
    PrintedHex("I9", "Shanklin", (city(0),), walls=(0,)),
    PrintedHex("I11", "Ventnor", (city(30),), label="V", colour="yellow", track="e2-s0", walls=(3,)),
    PrintedHex("J2", "Ryde Pier", (PIER,), colour="blue", track="e1-s0"),
    PrintedHex("J4", "Ryde", (city(0),)),
    PrintedHex("J6", "Brading", (city(0),), label="B"),
    PrintedHex("J8", "Sandown", (city(0),)),
    PrintedHex("K5", "St. Helens", (town(0),), terrain="water"),
    PrintedHex("K7"),
    PrintedHex("L6", "Bembridge", (city(0),)),
)

PIER_HEX, PIER_APPROACH = "J2", "I3"
OFF_THE_TWO_PLAYER_MAP: Final = ("A5", "A7", "E11")
UNWALLED_ON_THE_TWO_PLAYER_MAP: Final = ("B4",)


def across(hex: str, edge: int) -> str:
    """The name of the hex beyond that edge, whether or not it is on the map."""
    columns, rows = EDGE_OFFSETS[edge]
    return f"{chr(ord(hex[0]) + columns)}{int(hex[1:]) + rows}"
