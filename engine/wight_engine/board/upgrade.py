"""Whether one upgrade of one hex is within reach of an M+N train."""

from typing import NamedTuple

from wight_engine.board.distances import Distances, at_edges, on_tile
from wight_engine.board.layout import Layout, new_pieces


class Surroundings(NamedTuple):
    """All that decides which upgrades of a hex are in reach."""

    old: Layout
    open_edges: int
    by_cities: tuple[int, ...]  # the hex's edges within each distance, up to the train's M
    by_towns: tuple[int, ...]  # the same by towns passed, up to M + N; empty if towns may be skipped
    own_city: int | None  # the old stop with the corporation's token
    tokens: tuple[int, ...]  # how many each old stop holds


class InReach(NamedTuple):
    """The parts of a tile that are in reach."""

    anything: bool  # a stop or, if it has none, a piece of track
    revenues: list[int]
    new_track: bool


class Judge:
    def __init__(self, around: Surroundings) -> None:
        self.around, self.old = around, around.old
        self.cities = len(around.by_cities) - 1
        self.length = len(around.by_towns) - 1 if around.by_towns else None
        self.city_edges = at_edges(around.by_cities)
        self.town_edges = at_edges(around.by_towns)
        self.before = self.in_reach(self.old, self.old, *self.distances(self.old))
        self.approached = self.before.anything or self._is_pointed_at()

    def verdict(self, new: Layout) -> bool | None:
        """None if it depends on a way that leaves the new tile and comes back."""
        if not self.approached:
            return False
        cities, towns = self.distances(new)
        if self.length is None or len(new.tile.stops) == 1:
            return self.adds(self.in_reach(self.old, new, cities, towns))
        # Such a way has passed no fewer towns than the nearest edge, and at most one that was a halt.
        nearest = 0 if self.around.own_city is not None else min(self.town_edges)
        at_best = self.in_reach(self.old, new, cities, towns.all_at(nearest))
        at_worst = self.in_reach(self.old, new, cities, towns.plus(bool(new.tile.stops)))
        return self.adds(at_best) if at_best == at_worst else None

    def adds(self, after: InReach) -> bool:
        return self.approached and after.anything and (after.new_track or after.revenues != self.before.revenues)

    def distances(self, layout: Layout) -> tuple[Distances, Distances]:
        """By cities and by towns, on the old layout or on one laid in its place."""
        own_city, stops = self.around.own_city, layout.tile.stops
        blocked = [n for n, held in enumerate(self.around.tokens) if 0 < held == stops[n].slots and n != own_city]
        cities = on_tile(layout, self.city_edges, own_city, blocked, "city")
        if self.length is None:
            return cities, cities
        return cities, on_tile(layout, self.town_edges, own_city, blocked, "town")

    def in_reach(self, old: Layout, layout: Layout, cities: Distances, towns: Distances) -> InReach:
        stops = zip(layout.tile.stops, cities.stops, towns.stops, strict=True)
        revenues = sorted([stop.revenue for stop, d, t in stops if self._reaches(stop.kind, d, t)])
        if layout.tile.stops:
            anything = bool(revenues)
        else:
            anything = any(self._reaches("track", d, t) for d, t in zip(cities.pieces, towns.pieces, strict=True))
        new_track = any(self._reaches_new_track(cities.pieces[n], towns.pieces[n]) for n in new_pieces(old, layout))
        return InReach(anything, revenues, new_track)

    def _is_pointed_at(self) -> bool:
        kinds: list[str] = [stop.kind for stop in self.old.tile.stops] or ["track"]
        edges = zip(self.city_edges, self.town_edges, strict=True)
        return any(self._reaches(kind, cities, towns) for cities, towns in edges for kind in kinds)

    def _reaches(self, kind: str, cities: int, towns: int) -> bool:
        if cities + (kind == "city") > self.cities:
            return False
        return self.length is None or cities + towns + (kind in ("city", "town")) <= self.length

    def _reaches_new_track(self, cities: int, towns: int) -> bool:
        return cities <= self.cities and (self.length is None or towns <= self.length - self.cities)
