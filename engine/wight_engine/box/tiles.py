"""The tile supply."""

from dataclasses import dataclass
from typing import Final

from wight_engine.types import Colour, StopKind
from wight_engine.wording import say

# Translators: the colour of a tile or a hex.
COLOURS: Final = {
    "white": say("white"),
    "yellow": say("yellow"),
    "green": say("green"),
    "brown": say("brown"),
    "blue": say("blue"),
}

TILES_PER_TURN: Final = 2  # when both are yellow and have no city
RANK: Final[dict[Colour, int]] = {"white": 0, "yellow": 1, "green": 2, "brown": 3, "blue": 4}
NEXT_COLOUR: Final[dict[Colour, Colour]] = {"white": "yellow", "yellow": "green", "green": "brown"}
PIER_REVENUE: Final[dict[Colour, int]] = {"yellow": 0, "green": 20, "brown": 40}


@dataclass(frozen=True, slots=True)
class Stop:
    kind: StopKind
    revenue: int = 0
    slots: int = 0


def city(revenue: int, slots: int = 1) -> Stop:
    return Stop("city", revenue, slots)


def town(revenue: int) -> Stop:
    return Stop("town", revenue)


HALT: Final = Stop("halt")
PIER: Final = Stop("pier")


class Tile:
    """A tile, or what is printed on a hex. In `track`, "e2-s0" joins edge 2 to the first of `stops`."""

    def __init__(
        self,
        name: str,
        count: int,
        colour: Colour,
        stops: tuple[Stop, ...],
        track: str,
        label: str | None = None,
        fixed: bool = False,
    ) -> None:
        self.name = name
        self.count = count
        self.colour = colour
        self.rank = RANK[colour]
        self.stops = stops
        self.track = track
        self.label = label
        self.fixed = fixed
        self.index = -1  # in `TILES`
        self.cities = sum(stop.kind == "city" for stop in self.stops)


TILES: Final = {
    tile.name: tile
    for tile in (
        Tile("5", 2, "yellow", (city(20),), "e0-s0 e1-s0"),
        Tile("6", 2, "yellow", (city(20),), "e0-s0 e2-s0"),
        Tile("7", 2, "yellow", (), "e0-e1"),
        Tile("8", 4, "yellow", (), "e0-e2"),
        Tile("9", 4, "yellow", (), "e0-e3"),
        Tile("57", 2, "yellow", (city(20),), "e0-s0 e3-s0"),
        Tile("115", 2, "yellow", (city(20),), "e0-s0"),
        Tile("741", 5, "yellow", (HALT,), "e0-s0 e1-s0"),
        Tile("742", 10, "yellow", (HALT,), "e0-s0 e2-s0"),
        Tile("743", 7, "yellow", (HALT,), "e0-s0 e3-s0"),
        Tile("744", 2, "yellow", (HALT, HALT), "e0-s0 e3-s1 s0-s1"),
        Tile("745", 2, "yellow", (HALT, HALT), "e0-s0 e2-s1 s0-s1"),
        Tile("746", 2, "yellow", (city(10),), "e0-s0 e3-s0", "B"),
        Tile("787", 1, "yellow", (city(20), town(10), HALT), "e0-s2 s1-s2 s0-s1", "C"),
        Tile("12", 2, "green", (city(30),), "e0-s0 e1-s0 e2-s0"),
        Tile("16", 2, "green", (), "e0-e2 e1-e3"),
        Tile("17", 2, "green", (), "e1-e3 e0-e4"),
        Tile("18", 2, "green", (), "e0-e3 e1-e2"),
        Tile("19", 2, "green", (), "e0-e3 e2-e4"),
        Tile("20", 2, "green", (), "e0-e3 e1-e4"),
        Tile("21", 1, "green", (), "e0-e2 e3-e4"),
        Tile("22", 1, "green", (), "e0-e4 e2-e3"),
        Tile("205", 1, "green", (city(30),), "e0-s0 e1-s0 e3-s0"),
        Tile("206", 1, "green", (city(30),), "e0-s0 e5-s0 e3-s0"),
        Tile("625", 1, "green", (), "e0-e1 e2-e3"),
        Tile("626", 1, "green", (), "e0-e1 e3-e4"),
        Tile("747", 3, "green", (town(10),), "e0-s0 e1-s0"),
        Tile("748", 3, "green", (town(10),), "e0-s0 e2-s0"),
        Tile("749", 2, "green", (town(10),), "e0-s0 e3-s0"),
        Tile("750", 3, "green", (HALT,), "e0-s0 e1-s0 e2-s0"),
        Tile("751", 3, "green", (HALT,), "e0-s0 e5-s0 e3-s0"),
        Tile("752", 3, "green", (HALT,), "e0-s0 e1-s0 e3-s0"),
        Tile("753", 3, "green", (HALT,), "e0-s0 e2-s0 e4-s0"),
        Tile("754", 2, "green", (HALT, town(10)), "e0-s0 e2-s1 e3-s1 s0-s1"),
        Tile("755", 2, "green", (HALT, town(10)), "e0-s0 e4-s1 e3-s1 s0-s1"),
        Tile("756", 2, "green", (city(30),), "e0-s0 e1-s0"),
        Tile("757", 2, "green", (city(20),), "e0-s0 e1-s0 e3-s0 e4-s0", "B"),
        Tile("758", 1, "green", (city(50),), "e4-s0 e5-s0", "R", fixed=True),
        Tile("759", 3, "green", (city(30),), "e0-s0"),
        Tile("760", 1, "green", (city(40), city(40)), "e1-s1 e2-s0", "V"),
        Tile("761", 1, "green", (city(20), HALT), "e0-s0 e4-s0 e5-s0 e3-s1 s0-s1", "M", fixed=True),
        Tile("762", 2, "green", (city(20),), "e0-s0 e1-s0 e2-s0 e3-s0", "B"),
        Tile("763", 1, "green", (city(50), city(30)), "e1-s0 e2-s0 e3-s0 e4-s0 e0-s1", "N", fixed=True),
        Tile("788", 1, "green", (city(30), town(10), HALT), "e0-s2 e1-s2 s1-s2 s0-s1", "C"),
        Tile("764", 2, "brown", (town(20),), "e0-s0 e1-s0"),
        Tile("765", 2, "brown", (town(20),), "e0-s0 e3-s0"),
        Tile("766", 2, "brown", (town(20),), "e0-s0 e2-s0"),
        Tile("767", 2, "brown", (town(10),), "e0-s0 e1-s0 e2-s0 e3-s0"),
        Tile("768", 2, "brown", (town(10),), "e0-s0 e1-s0 e3-s0 e4-s0"),
        Tile("769", 2, "brown", (town(10),), "e0-s0 e2-s0 e3-s0 e4-s0"),
        Tile("770", 2, "brown", (city(30, slots=2),), "e0-s0 e1-s0 e2-s0 e3-s0 e4-s0", "B"),
        Tile("771", 2, "brown", (city(50),), "e0-s0 e1-s0 e2-s0"),
        Tile("772", 2, "brown", (city(40),), "e0-s0 e1-s0"),
        Tile(
            "773",
            1,
            "brown",
            (city(60, slots=2), city(20)),
            "e1-s0 e2-s0 e3-s0 e4-s0 e0-s1 e5-s1 s0-s1",
            "N",
            fixed=True,
        ),
        Tile("774", 1, "brown", (city(50), city(50)), "e2-s0 e1-s1", "V"),
        Tile(
            "775",
            1,
            "brown",
            (city(20, slots=2), town(10)),
            "e0-s0 e1-s0 e2-s0 e3-s1 e4-s0 e5-s0 s0-s1",
            "M",
            fixed=True,
        ),
        Tile("776", 3, "brown", (city(40, slots=2),), "e0-s0 e1-s0 e2-s0 e3-s0"),
        Tile("777", 2, "brown", (city(60),), "e0-s0"),
        Tile("778", 1, "brown", (), "e0-e3 e1-e5 e2-e4"),
        Tile("779", 1, "brown", (), "e4-e5 e1-e3 e0-e2"),
        Tile("780", 1, "brown", (), "e1-e2 e4-e5 e0-e3"),
        Tile("781", 1, "brown", (), "e0-e1 e2-e3 e4-e5"),
        Tile("782", 1, "brown", (town(20), HALT), "e0-s1 e2-s0 e3-s0 e4-s0 e5-s0 s0-s1"),
        Tile("783", 1, "brown", (town(20), HALT), "e0-s1 e1-s0 e2-s0 e3-s0 e5-s0 s0-s1"),
        Tile("784", 1, "brown", (town(20), HALT), "e0-s1 e1-s0 e3-s0 e4-s0 e5-s0 s0-s1"),
        Tile("785", 1, "brown", (town(20), HALT), "e0-s1 e1-s0 e2-s0 e3-s0 e4-s0 s0-s1"),
        Tile("786", 1, "brown", (city(60),), "e4-s0 e5-s0", "R"),
        Tile("789", 1, "brown", (city(60), town(20), HALT), "e0-s2 e1-s2 s1-s2 s0-s1", "C"),
    )
}
for _index, _tile in enumerate(TILES.values()):
    _tile.index = _index

ONE_FEWER_ON_THE_TWO_PLAYER_MAP: Final = ("770", "776")
