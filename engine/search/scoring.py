"""What a route is worth to a goal, as one number that adds up over a run."""

from functools import lru_cache
from typing import Literal

from engine.box.trains import Train
from engine.routes.income import Income, Tally, income, is_too_long, most_halts
from engine.routes.terms import Fares
from engine.search.packing import unpack

Goal = Literal["revenue", "total"]
GOALS = ("revenue", "total")

TIE_BREAK = 1 << 13  # more than any run's revenue or subsidy
MOST_TALLIES = 8_000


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


class Scores(dict[int, int]):
    """The score of each packed tally for one train; 0 if the route is too long for it."""

    def __init__(self, train: Train, fares: Fares, goal: Goal) -> None:
        self.train, self.fares, self.goal = train, fares, goal

    def __missing__(self, packed: int) -> int:
        train, fares, goal, tally = self.train, self.fares, self.goal, unpack(packed)
        value = 0 if is_too_long(train, fares, tally) else score(goal, best_income(train, fares, goal, tally))
        if len(self) >= MOST_TALLIES:
            self.clear()
        self[packed] = value
        return value


@lru_cache(maxsize=48)
def scores(train: Train, fares: Fares, goal: Goal) -> Scores:
    return Scores(train, fares, goal)
