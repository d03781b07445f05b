"""What a batch gives: a line for each game, and the summary of them all."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from wight_engine.types import Ending, HouseRules


class Start(TypedDict):
    """The position that a batch's games start from."""

    at: Annotated[int, "How many commands of the game file come before it."]
    digest: Annotated[str, "Equal for starts with the same commands."]


class Experiment(TypedDict):
    """What the games of one batch share, besides the bots and the revision."""

    seed: int
    options: list[str]
    house_rules: HouseRules
    start: NotRequired[Start]


class GameLine(TypedDict):
    """One game of a batch. A game that failed has `error` in place of `scores` and `reason`."""

    index: int
    bots: Annotated[list[str], "By seat."]
    revision: Annotated[int, "The revision of the rules that it was played under."]
    seed: NotRequired[Annotated[int, "The batch's. Older results lack it, and the options, house rules and keys."]]
    options: NotRequired[list[str]]
    house_rules: NotRequired[Annotated[HouseRules, "Empty in a standard game."]]
    start: NotRequired[Annotated[Start, "In a batch from a position."]]
    scores: NotRequired[Annotated[list[int], "By seat."]]
    reason: NotRequired[Annotated[Ending, "How the game ended."]]
    error: NotRequired[Annotated[str, "Why the game failed."]]
    forfeit: NotRequired[Annotated[int, "The seat that lost by a crash, an illegal command or a time-out."]]
    winner: NotRequired[Annotated[int | None, "The seat that won. Null if the win is shared, or is nobody's."]]
    winning_bot: NotRequired[Annotated[str | None, "The bot in that seat."]]
    commands: NotRequired[Annotated[int, "How many commands were played, with those of the start."]]
    opening_key: NotRequired[Annotated[str, "Equal if the bots' opening auctions led to the same position."]]
    final_key: NotRequired[Annotated[str, "Equal for games with the same last position. A time-out has none."]]
    measures: NotRequired[Annotated[dict[str, Any], "By name, if any were asked for."]]


class Spread(TypedDict):
    """The distribution of one figure over the finished games."""

    mean: Annotated[float, "The mean."]
    deviation: Annotated[float, "The sample's standard deviation."]
    min: Annotated[int, "The lowest."]
    max: Annotated[int, "The highest."]


class Standing(TypedDict):
    """How one bot, or one seat, has done. Rates and scores are null until it has a game to show for them."""

    seats: NotRequired[Annotated[int, "For a bot: how many seats it has."]]
    games: NotRequired[Annotated[int, "How many of its games finished or were forfeited."]]
    wins: Annotated[float, "A tie shares the win, and so do the seats that are left after a forfeit."]
    forfeits: NotRequired[Annotated[int, "How many games it lost by a crash, an illegal command or a time-out."]]
    win_rate: Annotated[float | None, "As a share of its `games`."]
    interval: Annotated[list[float] | None, "The rate's 95% confidence interval, which allows for games that repeat."]
    score: Spread | None


class FailedGame(TypedDict):
    """A game that failed, for example because a bot crashed."""

    index: int
    error: Annotated[str, "Why it failed."]


class BatchSummary(TypedDict):
    """What a batch's results add up to. Only a summary that an older server stored lacks a key."""

    games: Annotated[int, "How many games finished or failed."]
    finished: int
    errors: int
    forfeits: NotRequired[Annotated[int, "How many of the `errors` are a seat's loss."]]
    first_error: FailedGame | None
    distinct_games: NotRequired[Annotated[int, "How many of the finished games differ."]]
    distinct_openings: NotRequired[Annotated[int | None, "How many opening auctions they had. Null if unknown."]]
    bots: Annotated[dict[str, Standing], "By name."]
    seats: Annotated[list[Standing], "By seat."]
    endings: Annotated[dict[Ending, int], "How many games ended for each reason."]
    commands: Annotated[Spread | None, "The games' lengths."]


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


MatchVerdict = Literal["first", "second", "within_margin", "no_new_games", "undecided"]


class MatchSummary(BatchSummary):
    """A batch's summary, with the test's verdict. The intervals do not allow for the test's choice of when to stop."""

    verdict: Annotated[MatchVerdict, "`first` and `second` name the stronger bot. The last two are no verdict."]
    stronger: Annotated[str | None, "That bot's name."]
    margin: Annotated[float, "In Elo."]
    pairs: Annotated[list[int], "The pairs that the test took, by the first bot's wins in each: 0, ½, 1, 1½ and 2."]
    elo: Annotated[float | None, "The first bot's lead in those pairs. Null if one bot won them all."]
