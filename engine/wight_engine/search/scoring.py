"""What a route is worth to a goal, as one number that adds up over a run."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from wight_engine.box.trains import Train
from wight_engine.routes.income import Income, Tally, income, is_too_long, length, most_halts
from wight_engine.routes.terms import Fares
from wight_engine.search.packing import FIRST_UNIT, ONE_CITY, ONE_POOR_TOWN, ONE_UNIT, SHAPE, TALLY, limits, unpack
from wight_engine.types import Goal

TIE_BREAK: Final = 1 << 13  # more than any run's revenue or subsidy
TOO_LONG: Final = -(TIE_BREAK**2)
MOST_SHAPES: Final = 8_000


def score(goal: Goal, earned: Income) -> int:
    if goal == "revenue":
        return earned.revenue * TIE_BREAK + earned.subsidy
    return (earned.revenue + earned.subsidy) * TIE_BREAK + earned.revenue


def best_income(train: Train, fares: Fares, goal: Goal, tally: Tally) -> Income:
    # No town is worth less than a halt, so towns come first; except where revenue is halved and subsidies are not.
    if fares.lease != "original":
        return income(train, fares, tally)
    choices = [income(train, fares, tally, halts) for halts in range(most_halts(train, fares, tally) + 1)]
    return max(choices, key=lambda earned: score(goal, earned))


def _caps(train: Train, fares: Fares, cities: int) -> tuple[int, int]:
    """Beside so many cities: how many towns can change a score, the best first, and how many towns and halts.

    The kernel leaves out the rest, and so has far fewer shapes to ask about.
    """
    if cities > train.cities:
        return 0, 0
    room = length(train, fares) - cities
    towns = room + 1 if fares.no_skip_towns else room  # one too many makes a route too long
    if fares.building_closed:
        return towns, 0
    return towns, towns + room if fares.lease == "original" else room


class Scores:
    """Scores packed routes for one train. One that is too long for the train scores less than nothing.

    A score rises in step with the cities' revenue. The rest depends on the route's shape: how many stops
    of each kind it has. There are few shapes, so each is priced once.
    """

    def __init__(self, train: Train, fares: Fares, goal: Goal) -> None:
        self.train, self.fares, self.goal = train, fares, goal
        self.limits = limits(train, fares)
        self.shapes: dict[int, int] = {}
        self.rate = self._price(ONE_CITY + ONE_UNIT) - self._price(ONE_CITY)
        self.caps = bytes([cap for cities in range(ONE_POOR_TOWN) for cap in _caps(train, fares, cities)])

    def of(self, routes: Iterable[int]) -> list[int]:
        known, rate = self.shapes.get, self.rate
        values = []
        for route in routes:
            tally = route & TALLY
            value = known(tally & SHAPE)
            values.append((self.learn(tally & SHAPE) if value is None else value) + (tally >> FIRST_UNIT) * rate)
        return values

    def best_of(self, routes: list[int]) -> int:
        values = self.of(routes)
        return routes[values.index(max(values))]

    def learn(self, shape: int) -> int:
        """The score of a shape that is not among the `shapes` yet. The kernel calls this too."""
        if len(self.shapes) >= MOST_SHAPES:
            self.shapes.clear()
        value = self.shapes[shape] = self._price(shape)
        return value

    def _price(self, packed: int) -> int:
        train, fares, goal, tally = self.train, self.fares, self.goal, unpack(packed)
        return TOO_LONG if is_too_long(train, fares, tally) else score(goal, best_income(train, fares, goal, tally))


@lru_cache(maxsize=48)
def scores(train: Train, fares: Fares, goal: Goal) -> Scores:
    return Scores(train, fares, goal)
