"""What a batch gives: a line for each game, and the summary of them all."""

from typing import Any, NotRequired, TypedDict

from wight_engine.types import Ending, HouseRules


class Start(TypedDict):
    """The position that a batch's games start from: after `at` commands, whose `digest` tells one game from another."""

    at: int
    digest: str


class Experiment(TypedDict):
    """What the games of one batch share, besides the bots and the revision."""

    seed: int
    options: list[str]
    house_rules: HouseRules
    start: NotRequired[Start]


class GameLine(TypedDict):
    """`bots` and `scores` are by seat. A game that failed has `error` in place of `scores` and `reason`."""

    index: int
    bots: list[str]
    revision: int
    # The `Experiment`. Older results lack it, and have no keys and no `forfeit`.
    seed: NotRequired[int]
    options: NotRequired[list[str]]
    house_rules: NotRequired[HouseRules]
    start: NotRequired[Start]
    scores: NotRequired[list[int]]
    reason: NotRequired[Ending]
    error: NotRequired[str]
    forfeit: NotRequired[int]  # the seat that lost by a crash, an illegal command or a time-out
    commands: NotRequired[int]  # with those of the start
    opening_key: NotRequired[str]  # the position after the opening auction, if the bots played any of it
    final_key: NotRequired[str]  # the last position, unless the game ran out of time or its process died
    measures: NotRequired[dict[str, Any]]  # by name, if any were asked for


class Spread(TypedDict):
    mean: float
    deviation: float
    min: int
    max: int


class Standing(TypedDict):
    """How one bot or one seat has done. All but `wins` are None until a game has finished."""

    seats: NotRequired[int]  # of a bot
    wins: float
    win_rate: float | None
    interval: list[float] | None
    score: Spread | None


class FailedGame(TypedDict):
    index: int
    error: str


class BatchSummary(TypedDict):
    games: int
    finished: int
    errors: int
    first_error: FailedGame | None
    bots: dict[str, Standing]
    seats: list[Standing]
    endings: dict[Ending, int]
    commands: Spread | None


class Rating(TypedDict):
    """The mean of a tournament's ratings is 1500. The `interval` holds at 95%."""

    elo: float
    interval: list[float]


class Meetings(TypedDict):
    """The games in which two bots shared a table, and how often the first scored more. A draw counts half."""

    games: int
    wins: int
    draws: int
    losses: int
    win_rate: float | None
    interval: list[float] | None


class TournamentSummary(BatchSummary):
    ratings: dict[str, Rating]
    head_to_head: dict[str, dict[str, Meetings]]
