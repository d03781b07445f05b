"""Whether one upgrade of one hex is within reach of an M+N train."""

from typing import Final

from wight_engine.board.distances import Distances, at_edges, on_tile
from wight_engine.board.island import ALL_EDGES, MOST_STOPS
from wight_engine.board.layout import LAYOUT_BITS, STOP, Layout, new_pieces

# All that decides which upgrades of a hex are in reach, as `Judge` names it. It is a key of caches, and so its lists
# are packed into integers: the edges six bits at a time after a leading 1, and the tokens by the stop's number.
Surroundings = tuple[Layout, int, int, int, int, int]
TOKEN_BITS: Final = 3
_MOST_PACKED: Final = 64  # bits of `by_cities`, for the ten distances of a 9+5


def as_number(around: Surroundings) -> int:
    """A different one for each. It is a far quicker key than the tuple is."""
    old, open_edges, by_cities, by_towns, own_city, tokens = around
    number = by_towns << _MOST_PACKED | by_cities if by_towns > 1 else by_cities
    number = (number << STOP | open_edges) << TOKEN_BITS * MOST_STOPS | tokens
    return (number << TOKEN_BITS | own_city + 1) << LAYOUT_BITS | old.number


def _unpacked(packed: int) -> tuple[int, ...]:
    return tuple([packed >> shift & ALL_EDGES for shift in range(packed.bit_length() - 1 - STOP, -1, -STOP)])


class InReach:
    """The parts of a tile that are in reach."""

    def __init__(self, anything: bool, revenues: list[int], new_track: bool) -> None:
        self.anything = anything  # a stop or, if it has none, a piece of track
        self.revenues = revenues
        self.new_track = new_track

    def is_like(self, other: "InReach") -> bool:
        return self.anything == other.anything and self.revenues == other.revenues and self.new_track == other.new_track


class Judge:
    def __init__(self, around: Surroundings) -> None:
        # `by_cities` has the hex's edges within each distance, up to the train's M.
        # `by_towns` has the same by towns passed, up to M + N, and is empty if towns may be skipped.
        old, open_edges, near_cities, near_towns, own_city, tokens = around
        by_cities, by_towns = _unpacked(near_cities), _unpacked(near_towns)
        self.old, self.open_edges = old, open_edges
        self.own_city = None if own_city < 0 else own_city  # the old stop with the corporation's token
        self.tokens = [(tokens >> TOKEN_BITS * n) % (1 << TOKEN_BITS) for n in range(len(old.tile.stops))]  # by stop
        self.cities = len(by_cities) - 1
        self.length = len(by_towns) - 1 if by_towns else None
        self.city_edges = at_edges(by_cities)
        self.town_edges = at_edges(by_towns)
        cities, towns = self.distances(old)
        self.before = self.in_reach(old, old, cities, towns)
        self.approached = self.before.anything or self._is_pointed_at()

    def verdict(self, new: Layout) -> bool | None:
        """None if it depends on a way that leaves the new tile and comes back."""
        if not self.approached:
            return False
        cities, towns = self.distances(new)
        if self.length is None or len(new.tile.stops) == 1:
            return self.adds(self.in_reach(self.old, new, cities, towns))
        # Such a way has passed no fewer towns than the nearest edge, and at most one that was a halt.
        nearest = 0 if self.own_city is not None else min(self.town_edges)
        at_best = self.in_reach(self.old, new, cities, towns.all_at(nearest))
        at_worst = self.in_reach(self.old, new, cities, towns.plus(bool(new.tile.stops)))
        return self.adds(at_best) if at_best.is_like(at_worst) else None

    def adds(self, after: InReach) -> bool:
        return self.approached and after.anything and (after.new_track or after.revenues != self.before.revenues)

    def distances(self, layout: Layout) -> tuple[Distances, Distances]:
        """By cities and by towns, on the old layout or on one laid in its place."""
        own_city, stops = self.own_city, layout.tile.stops
        blocked = [n for n, held in enumerate(self.tokens) if 0 < held == stops[n].slots and n != own_city]
        cities = on_tile(layout, self.city_edges, own_city, blocked, "city")
        if self.length is None:
            return cities, cities
        return cities, on_tile(layout, self.town_edges, own_city, blocked, "town")

    def in_reach(self, old: Layout, layout: Layout, cities: Distances, towns: Distances) -> InReach:
        stops = layout.tile.stops
        revenues = [s.revenue for n, s in enumerate(stops) if self._reaches(s.kind, cities.stops[n], towns.stops[n])]
        revenues.sort()
        if stops:
            anything = bool(revenues)
        else:
            anything = any(self._reaches("track", d, towns.pieces[n]) for n, d in enumerate(cities.pieces))
        new_track = any(self._reaches_new_track(cities.pieces[n], towns.pieces[n]) for n in new_pieces(old, layout))
        return InReach(anything, revenues, new_track)

    def _is_pointed_at(self) -> bool:
        kinds: list[str] = [stop.kind for stop in self.old.tile.stops] or ["track"]
        return any(self._reaches(kind, d, self.town_edges[n]) for n, d in enumerate(self.city_edges) for kind in kinds)

    def _reaches(self, kind: str, cities: int, towns: int) -> bool:
        if cities + (kind == "city") > self.cities:
            return False
        return self.length is None or cities + towns + (kind in ("city", "town")) <= self.length

    def _reaches_new_track(self, cities: int, towns: int) -> bool:
        return cities <= self.cities and (self.length is None or towns <= self.length - self.cities)
