"""What `statistics` and `analyse` give."""

from typing import Annotated, TypedDict

from wight_engine.types import BestRun, PaymentReason, PricedRun, Round


class RoundStatistics(Round):
    """The figures at the end of a round, or the latest of the round under way."""

    name: Annotated[str, "A short label: `Auction`, `SR 2` or `OR 2.1`."]
    values: Annotated[dict[str, int], "Each player's value."]
    cash: Annotated[dict[str, int], "Each player's cash."]
    prices: Annotated[dict[str, int], "The share price of each started corporation."]
    revenues: Annotated[dict[str, int], "The revenue of each corporation that operated in this round."]


class Statistics(TypedDict):
    """Values, prices and revenues by round, and where each player's money came from."""

    rounds: Annotated[list[RoundStatistics], "Every round so far, in order."]
    income: Annotated[
        dict[str, dict[PaymentReason, int]], "By player, what they were paid for each reason of a payment."
    ]
    spending: Annotated[
        dict[str, dict[PaymentReason, int]],
        "By player, what they paid for each reason. Income less this is their cash.",
    ]
    dividends: Annotated[dict[str, dict[str, int]], "By player, the dividends that each corporation paid them."]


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
