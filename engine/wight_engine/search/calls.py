"""What calling at a stop does to the counters of a packed route."""

from typing import Final

from wight_engine.box.hexes import PRINTED_HEXES
from wight_engine.box.tiles import TILES, Stop
from wight_engine.routes.terms import Terms
from wight_engine.search import packing
from wight_engine.types import Colour, StopKind

# By a stop's kind and printed revenue: the bits that a route must not have, what it gains, and whether it may end.
Calls = dict[tuple[StopKind, int], tuple[int, int, bool]]

_STOPS = {stop for tile in TILES.values() for stop in tile.stops} | {s for hex in PRINTED_HEXES for s in hex.stops}
KINDS: Final = sorted({(stop.kind, stop.revenue) for stop in _STOPS})
_tables: dict[tuple[Colour, bool], Calls] = {}


def calls_of(terms: Terms) -> Calls:
    key = (terms.colour, terms.fares.no_skip_towns)
    if key not in _tables:
        _tables[key] = {(stop.kind, stop.revenue): _call_at(stop, terms) for stop in _STOPS}
    return _tables[key]


def _call_at(stop: Stop, terms: Terms) -> tuple[int, int, bool]:
    if stop.kind == "halt":
        return 0, packing.ONE_HALT, False
    if stop.kind == "town":
        forbidden, gain = 0, packing.ONE_RICH_TOWN if stop.revenue == packing.RICH_TOWN else packing.ONE_POOR_TOWN
    else:
        units = terms.revenue(stop) // packing.REVENUE_UNIT
        forbidden, gain = packing.NO_MORE_CITIES, packing.ONE_CITY + packing.CITY_COUNTER + units * packing.ONE_UNIT
    if terms.fares.no_skip_towns:
        return forbidden | packing.NO_MORE_STOPS, gain + packing.STOP_COUNTER, True
    return forbidden, gain, True
