"""What one route earns."""

from wight_engine.box.money import LEASE_BASE, LEASE_PER_STOP, SUBSIDY
from wight_engine.box.trains import Train
from wight_engine.routes.terms import Fares


class Tally:
    """The stops of a route. The pier is a city here."""

    def __init__(self, cities: int, city_revenue: int, towns: list[int], halts: int) -> None:
        self.cities = cities
        self.city_revenue = city_revenue
        self.towns = towns  # their revenues, best first
        self.halts = halts


class Income:
    def __init__(self, revenue: int, subsidy: int, towns: int, halts: int) -> None:
        self.revenue = revenue
        self.subsidy = subsidy
        self.towns = towns  # counted
        self.halts = halts


def length(train: Train, fares: Fares) -> int:
    """How many stops the train counts, its cities among them."""
    return train.cities if fares.nationalisation or fares.has_flat_rate else train.cities + train.extra


def is_too_long(train: Train, fares: Fares, tally: Tally) -> bool:
    if tally.cities > train.cities:
        return True
    return fares.no_skip_towns and tally.cities + len(tally.towns) > length(train, fares)


def most_halts(train: Train, fares: Fares, tally: Tally) -> int:
    """The greatest `halts` that a route may give."""
    if fares.building_closed:
        return 0
    room = length(train, fares) - tally.cities
    if fares.nationalisation or fares.no_skip_towns:
        room -= len(tally.towns)
    return max(0, min(tally.halts, room))


def income(train: Train, fares: Fares, tally: Tally, halts: int | None = None) -> Income:
    """If `halts` is given, that many halts count, and the best towns fill the room left. If not, towns come first."""
    room = max(0, length(train, fares) - tally.cities)
    flat_rate = fares.has_flat_rate
    if halts is None or flat_rate:
        towns = min(len(tally.towns), room)
        halts = 0 if fares.building_closed else min(tally.halts, room - towns)
    else:
        towns = min(len(tally.towns), room - halts)
    if flat_rate:
        stops = train.cities if fares.lease == "simplified" else tally.cities + towns + halts
        return Income(LEASE_BASE + LEASE_PER_STOP * stops, 0, towns, halts)
    revenue = tally.city_revenue
    for town in range(towns):
        revenue += tally.towns[town]
    return Income(revenue // 2 if fares.lease else revenue, SUBSIDY * halts, towns, halts)
