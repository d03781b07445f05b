"""The server's answers about its jobs, its batches and itself."""

from typing import Annotated, Literal, NotRequired, TypedDict

from wight.types.batches import BatchSummary, Start
from wight.types.hosted import Timestamp
from wight.types.reviews import Advice, Curve, Review
from wight.types.rulebook import Chapter, Opponent
from wight_engine.types import BestRun, Components, Forecast, HouseRules, Json
from wight_engine.types.notes import ALWAYS_SENT

JobType = Literal["best_run", "nationalisation", "advice", "review"]
JobResult = BestRun | Forecast | Advice | Review


class JobError(TypedDict):
    """Why a job failed."""

    code: Annotated[str, "As in a problem."]
    message: str
    params: NotRequired[Annotated[Json, "The values that `message` was made from. An older stored job has none."]]


class Job(TypedDict):
    """A job, and its answer once there is one. Its `type` says what its `result` is."""

    id: str
    type: JobType
    status: Annotated[Literal["queued", "running", "done", "failed"], "A failed job can be asked for again."]
    game: Annotated[str, "The game's id."]
    version: Annotated[int, "The version that it is about."]
    stamp: Annotated[str, "That version's stamp."]
    progress: Annotated[float, "The share of the work that is done. Only a review has values between 0 and 1."]
    result: Annotated[JobResult | None, "Null until it is done."]
    curve: NotRequired[Annotated[Curve, "Only while a review is running, from the moment that its curve is known."]]
    error: Annotated[JobError | None, "Null unless it failed."]
    expires_at: Annotated[Timestamp, "When it is deleted."]


class HostedBatch(TypedDict):
    """A batch and its progress."""

    id: str
    status: Literal["queued", "running", "done", "cancelled"]
    done: Annotated[int, "How many games have been played."]
    games: Annotated[int, "How many were asked for."]
    first: Annotated[int, "The index of the first game."]
    bots: list[str]
    options: list[str]
    seed: int
    revision: Annotated[int, "The revision of the rules that it is played under."]
    house_rules: Annotated[HouseRules, "Empty in a standard game."]
    measures: NotRequired[Annotated[list[str], "If any were asked for."]]
    table_size: NotRequired[Annotated[int, "In a tournament: how many of the bots play in each game."]]
    start: NotRequired[Annotated[Start, "In a batch from a position."]]
    summary: Annotated[BatchSummary | None, "Null until it is done, or until just after it is cancelled."]
    created_at: NotRequired[Annotated[Timestamp, "When it was started. A batch of an earlier release has none."]]
    expires_at: Annotated[Timestamp, "When it is deleted. Progress extends this."]


class OptionDetails(TypedDict):
    """An optional rule, for a form."""

    title: Annotated[str, "What a player would call it."]
    includes: Annotated[list[str], "The other options that it switches on."]


class Preset(TypedDict):
    """A usual set of options."""

    title: str
    description: str
    options: list[str]


class HouseRuleKey(TypedDict):
    """A number that a house rule may change."""

    path: Annotated[list[str], "The keys that lead to it, in `house_rules` and in the components."]
    group: Annotated[str, "A heading that it shares with others of its kind."]
    title: Annotated[str, "What tells it from the rest of its group."]
    players: Annotated[int | None, "It matters only with this many players; null if it always does."]
    printed: Annotated[int, "Its value in the printed game."]
    min: Annotated[int, "The least that it may be."]
    max: Annotated[int, "The most that it may be."]


class OrderDetails(TypedDict):
    """A standing order, in a player's words."""

    title: str
    lapses: Annotated[str, "When it ends by itself."]


class Catalogue(Components):
    """Every number of the game, with the changes that options and house rules make, and the bots that can be seated."""

    bots: Annotated[dict[str, str], "What each installed bot does."]
    opponents: Annotated[list[Opponent], "The same bots for a player: the built-in ones by strength, then the others."]
    rulebook: Annotated[list[Chapter], "The rules for a player, as these options and house rules make them."]
    option_details: Annotated[dict[str, OptionDetails], "By option."]
    presets: Annotated[dict[str, Preset], "By id, with the default first."]
    house_rule_keys: Annotated[list[HouseRuleKey], "In the order of their groups."]
    orders: Annotated[dict[str, OrderDetails], "By standing order."]


class Language(TypedDict):
    """A language that the service speaks."""

    code: Annotated[str, "For `Accept-Language` or `?lang=`."]
    name: Annotated[str, "In the language itself."]


class Languages(TypedDict):
    """The languages that the service speaks."""

    languages: Annotated[list[Language], "English first."]


class PageMessages(Language):
    """The sentences of the service's own page."""

    messages: Annotated[
        dict[str, str | dict[str, str]],
        "By the English, or its singular: the translation, or one for each of CLDR's plural categories.",
    ]


class Limits(TypedDict):
    """The limits in force. Null means no limit."""

    max_body_bytes: Annotated[int, "The size of a request's body."]
    max_import_bytes: Annotated[int, "The size of an imported file, before unpacking."]
    max_entries: Annotated[int, "Entries in one game's log. A rewind of a full log doubles it, once."]
    max_waiters: Annotated[int, "Long polls that one API process holds."]
    max_waiters_per_caller: Annotated[int | None, "Those of them that one API key or address may hold."]
    max_wait_seconds: Annotated[int, "How long a long poll is held."]
    max_messages: Annotated[int, "Messages that a game keeps of each seat and of its host. Older ones are dropped."]
    max_proposals: Annotated[int, "Proposals that one seat makes to others in a game."]
    max_open_jobs: Annotated[int, "Queued and running jobs of one game."]
    max_open_batches: Annotated[int, "Queued and running batches of one API key."]
    max_batch_games: Annotated[int, "Games in one batch."]
    max_metadata_bytes: Annotated[int, "The metadata of one game or seat, as compact JSON."]
    max_person_tokens: Annotated[int, "Tokens of one person."]
    max_person_games: Annotated[int, "Games in which one person holds a seat or is host."]
    max_key_games: Annotated[int | None, "Games that one API key keeps."]
    max_address_games: Annotated[int | None, "Games that one address keeps without an API key."]
    max_webhooks: Annotated[int, "Webhooks of one API key or person."]
    feed_changes: Annotated[int, "A cursor of the feed is good for at least this many changes."]
    feed_ttl_seconds: Annotated[int, "How long a feed is kept after it was last read."]
    max_open_lobbies: Annotated[int, "Open lobbies that one person is in, or that one API key or address has opened."]
    max_daily_rated_lobbies: Annotated[int | None, "Rated lobbies that one address opens in a day without an API key."]
    max_invitations: Annotated[int, "Invitations that one person's list keeps."]
    max_unaccepted_invitations: Annotated[int, "Invitations from one sender that a person has not accepted."]
    max_listed_bots: Annotated[int, "Connected bots that are listed."]
    max_listed_bots_per_caller: Annotated[int, "Those of them from one API key or address."]
    rate_creations: Annotated[int | None, "Games, forks, imports, people, lobbies and batches per minute."]
    rate_commands: Annotated[int | None, "Commands, rewinds, previews, quotes and other changes per minute."]
    rate_jobs: Annotated[int | None, "Jobs, exports, statistics and PNGs per minute."]
    rate_reads: Annotated[int | None, "All other reads per minute."]
    game_ttl_seconds: Annotated[int | None, "How long a game is kept after its last log entry."]
    job_ttl_seconds: Annotated[int, "How long a job is kept."]
    lobby_ttl_seconds: Annotated[int, "How long a lobby waits to be filled."]
    batch_ttl_seconds: Annotated[int, "How long a batch is kept after its last progress."]


class Problem(TypedDict, total=False):
    """An error, as in RFC 9457."""

    type: Annotated[str, "Always `about:blank`: see `code`.", ALWAYS_SENT]
    title: Annotated[str, "The status in words.", ALWAYS_SENT]
    status: Annotated[int, "The HTTP status.", ALWAYS_SENT]
    code: Annotated[str, "What went wrong, for programs. A code keeps its meaning, and more may come.", ALWAYS_SENT]
    detail: Annotated[str, "What went wrong, for people.", ALWAYS_SENT]
    params: Annotated[Json, "The values that `detail` was made from, by name.", ALWAYS_SENT]
    message: str  # for a failed job, the client gives only this and `code`
    errors: Annotated[dict[str, list[str]], "For `invalid_request`: the faults, by field."]
    version: Annotated[int, "For `stale_version`: the latest version."]
    stamp: Annotated[str, "For `stale_version`: the latest stamp."]
    command: Annotated[int, "In a preview: the command that was refused, counted from 0."]
