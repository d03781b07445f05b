"""What `statistics` and `analyse` give."""

from typing import TypedDict

from wight_engine.types import BestRun, PaymentReason, PricedRun, Round


class RoundStatistics(Round):
    """`values` and `cash` are by player; `prices` and `revenues` are by corporation."""

    name: str
    values: dict[str, int]
    cash: dict[str, int]
    prices: dict[str, int]
    revenues: dict[str, int]


class Statistics(TypedDict):
    """The sums are by player, and then by reason or by corporation."""

    rounds: list[RoundStatistics]
    income: dict[str, dict[PaymentReason, int]]
    spending: dict[str, dict[PaymentReason, int]]
    dividends: dict[str, dict[str, int]]


class RunAnalysis(TypedDict):
    command: int
    round: str
    corporation: str
    player: str
    played: PricedRun
    best: BestRun
    best_total: BestRun
    missed: int
    missed_total: int


class PlayerAnalysis(TypedDict):
    runs: int
    best_runs: int
    missed: int
    missed_total: int
    missed_dividends: int


class Analysis(TypedDict):
    runs: list[RunAnalysis]
    players: dict[str, PlayerAnalysis]
