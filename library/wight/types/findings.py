"""What a report finds in files of results."""

from typing import Literal, NotRequired, TypedDict

from wight.types.batches import FailedGame, Meetings, Rating, Start
from wight_engine.types import HouseRules


class ReportedFile(TypedDict):
    """One file's experiment and games. What older results do not record is None."""

    label: str
    players: int
    bots: list[str]
    revision: int | None
    seeds: list[int] | None
    options: list[str] | None
    house_rules: HouseRules | None
    start: Start | None
    games: int
    finished: int
    errors: int
    forfeits: int
    first_error: FailedGame | None
    distinct_games: int
    distinct_openings: int | None
    differences: list[str]  # from the first file's experiment
    notes: list[str]  # what to know before trusting its figures
    ratings: NotRequired[dict[str, Rating]]  # of a tournament
    head_to_head: NotRequired[dict[str, dict[str, Meetings]]]


class ReportTopic(TypedDict):
    """One plot. The kind `even` is a win rate that would be one over the number of seats if nothing mattered."""

    title: str
    kind: Literal["rate", "even", "mean"]
    about: str


class ReportFigure(TypedDict):
    """A rate or a mean in one `file`, from 0. Its `games` are worth as much as `effective_games` independent ones."""

    topic: str
    name: str
    file: int
    value: float
    interval: list[float] | None  # at 95%; None if the games give no measure of its spread
    games: int
    effective_games: float
    varies: bool
    p_value: NotRequired[float]  # against an even share, in a topic of that kind
    significant: NotRequired[bool]  # more than chance among all the report's such tests, and not confounded
    confounded_with: NotRequired[list[str]]  # other causes that these games cannot tell from this one


class ReportChange(TypedDict):
    """A figure in `file`, against the same in the first. `paired` games have the same seed and index."""

    topic: str
    name: str
    file: int
    before: float
    after: float
    difference: float
    interval: list[float]  # at 95%, by itself
    p_value: float  # by itself
    significant: bool  # more than chance, allowing for all the report's comparisons
    paired: bool


class Findings(TypedDict):
    files: list[ReportedFile]
    topics: dict[str, ReportTopic]
    figures: list[ReportFigure]
    changes: list[ReportChange]
