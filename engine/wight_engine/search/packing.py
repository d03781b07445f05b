"""A route as one integer, so that growing it is one addition and testing it is one AND.

From the lowest bit up:

    tally    its cities, their revenue, its towns of each value, and its halts
    limits   two counters that start so high that their top bit comes on when the train is full
    places   a bit for each stop that it visits, and for each hex that could be entered twice
    track    a bit for the pass through a blocked city, and one for each link
"""

from wight_engine.box.tiles import TILES
from wight_engine.box.trains import Train
from wight_engine.routes.income import Tally, length
from wight_engine.routes.terms import Fares

REVENUE_UNIT = 10
POOR_TOWN, RICH_TOWN = sorted({stop.revenue for t in TILES.values() for stop in t.stops if stop.kind == "town"})

FIRST_UNIT = 20
ONE_CITY, ONE_POOR_TOWN, ONE_RICH_TOWN, ONE_HALT, ONE_UNIT = (1 << bit for bit in (0, 4, 9, 14, FIRST_UNIT))
SHAPE = ONE_UNIT - 1  # the tally without the revenue
TALLY = (1 << 27) - 1

LIMIT = 16
CITY_COUNTER, STOP_COUNTER = 1 << 27, 1 << 32
NO_MORE_CITIES, NO_MORE_STOPS = LIMIT * CITY_COUNTER, LIMIT * STOP_COUNTER

FIRST_PLACE, FIRST_TRACK = 40, 120
PLACES = (1 << FIRST_TRACK) - (1 << FIRST_PLACE)
BLOCKED_PASS = 1 << FIRST_TRACK


def limits(train: Train, fares: Fares) -> int:
    """The counters of a route with no stop yet."""
    return (LIMIT - train.cities) * CITY_COUNTER + (LIMIT - length(train, fares)) * STOP_COUNTER


def unpack(tally: int) -> Tally:
    towns = [RICH_TOWN] * (tally % ONE_HALT // ONE_RICH_TOWN) + [POOR_TOWN] * (tally % ONE_RICH_TOWN // ONE_POOR_TOWN)
    return Tally(tally % ONE_POOR_TOWN, tally // ONE_UNIT * REVENUE_UNIT, towns, tally % ONE_UNIT // ONE_HALT)


def track_of(route: int) -> int:
    return route >> FIRST_TRACK << FIRST_TRACK
