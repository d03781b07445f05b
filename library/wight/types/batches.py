"""What a batch gives: a line for each game, and the summary of them all."""

from typing import NotRequired, TypedDict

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
