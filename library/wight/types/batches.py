"""What a batch gives: a line for each game, and the summary of them all."""

from typing import Any, NotRequired, TypedDict

from wight_engine.types import Ending


class GameLine(TypedDict):
    """`bots` and `scores` are by seat. A game that failed has `error` in place of `scores` and `reason`."""

    index: int
    bots: list[str]
    revision: int
    scores: NotRequired[list[int]]
    reason: NotRequired[Ending]
    error: NotRequired[str]
    commands: NotRequired[int]  # unknown if the game's process died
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
