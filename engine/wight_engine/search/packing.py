"""A route as one integer, so that growing it is one addition and testing it is one AND.

From the lowest bit up:

    tally    its cities, their revenue, its towns of each value, and its halts
    limits   two counters that start so high that their top bit comes on when the train is full
    places   a bit for each stop that it visits, and for each hex that could be entered twice
    track    a bit for the pass through a blocked city, and one for each link

`kernel/kernel.h` has the same tally.
"""

from typing import Final

from wight_engine.box.tiles import TILES
from wight_engine.box.trains import Train
from wight_engine.routes.income import Tally, length
from wight_engine.routes.terms import Fares

REVENUE_UNIT: Final = 10
_TOWNS = sorted({stop.revenue for tile in TILES.values() for stop in tile.stops if stop.kind == "town"})
assert len(_TOWNS) == 2, "A tally counts towns of two values."
POOR_TOWN: Final = _TOWNS[0]
RICH_TOWN: Final = _TOWNS[1]

FIRST_UNIT: Final = 20
ONE_CITY: Final = 1
ONE_POOR_TOWN: Final = 1 << 4
ONE_RICH_TOWN: Final = 1 << 9
ONE_HALT: Final = 1 << 14
ONE_UNIT: Final = 1 << FIRST_UNIT
SHAPE: Final = ONE_UNIT - 1  # the tally without the revenue
TALLY: Final = (1 << 27) - 1

LIMIT: Final = 16
CITY_COUNTER, STOP_COUNTER = 1 << 27, 1 << 32
NO_MORE_CITIES, NO_MORE_STOPS = LIMIT * CITY_COUNTER, LIMIT * STOP_COUNTER

FIRST_PLACE, FIRST_TRACK = 40, 120
PLACES: Final = (1 << FIRST_TRACK) - (1 << FIRST_PLACE)
BLOCKED_PASS: Final = 1 << FIRST_TRACK


def limits(train: Train, fares: Fares) -> int:
    """The counters of a route with no stop yet."""
    return (LIMIT - train.cities) * CITY_COUNTER + (LIMIT - length(train, fares)) * STOP_COUNTER


def unpack(tally: int) -> Tally:
    rich, poor = tally % ONE_HALT // ONE_RICH_TOWN, tally % ONE_RICH_TOWN // ONE_POOR_TOWN
    towns = [RICH_TOWN if town < rich else POOR_TOWN for town in range(rich + poor)]
    return Tally(tally % ONE_POOR_TOWN, tally // ONE_UNIT * REVENUE_UNIT, towns, tally % ONE_UNIT // ONE_HALT)


def track_of(route: int) -> int:
    return route >> FIRST_TRACK << FIRST_TRACK
