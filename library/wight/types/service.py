"""The server's answers about its jobs, its batches and itself."""

from typing import Literal, NotRequired, TypedDict

from wight.types.batches import BatchSummary, Start
from wight.types.reviews import Advice, Review
from wight_engine.types import BestRun, Components, Forecast, HouseRules

JobType = Literal["best_run", "nationalisation", "advice", "review"]
JobResult = BestRun | Forecast | Advice | Review


class JobError(TypedDict):
    code: str
    message: str


class Job(TypedDict):
    id: str
    type: JobType
    status: Literal["queued", "running", "done", "failed"]
    game: str
    version: int
    stamp: str
    progress: float
    result: JobResult | None
    error: JobError | None
    expires_at: str


class HostedBatch(TypedDict):
    id: str
    status: Literal["queued", "running", "done", "cancelled"]
    done: int
    games: int
    first: int
    bots: list[str]
    options: list[str]
    seed: int
    revision: int
    house_rules: HouseRules
    measures: NotRequired[list[str]]
    table_size: NotRequired[int]
    start: NotRequired[Start]
    summary: BatchSummary | None
    created_at: NotRequired[str]
    expires_at: str


class OptionDetails(TypedDict):
    title: str
    includes: list[str]


class Preset(TypedDict):
    title: str
    description: str
    options: list[str]


class HouseRuleKey(TypedDict):
    path: list[str]
    group: str
    title: str
    players: int | None
    printed: int
    min: int
    max: int


class OrderDetails(TypedDict):
    title: str
    lapses: str


class Catalogue(Components):
    """The components, the server's bots and standing orders, and what a form for a new game needs."""

    bots: dict[str, str]
    option_details: dict[str, OptionDetails]
    presets: dict[str, Preset]
    house_rule_keys: list[HouseRuleKey]
    orders: dict[str, OrderDetails]


class Limits(TypedDict):
    """None means that there is no limit."""

    max_body_bytes: int
    max_import_bytes: int
    max_entries: int
    max_waiters: int
    max_waiters_per_caller: int | None
    max_wait_seconds: int
    max_messages: int
    max_open_jobs: int
    max_open_batches: int
    max_batch_games: int
    max_metadata_bytes: int
    max_person_tokens: int
    max_person_games: int
    max_key_games: int | None
    max_address_games: int | None
    max_webhooks: int
    feed_changes: int
    feed_ttl_seconds: int
    max_open_lobbies: int
    rate_creations: int | None
    rate_commands: int | None
    rate_jobs: int | None
    rate_reads: int | None
    game_ttl_seconds: int | None
    job_ttl_seconds: int
    lobby_ttl_seconds: int
    batch_ttl_seconds: int


class Problem(TypedDict, total=False):
    """What is known of an error. A refusal has the first five keys, a failed job `code` and `message`."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    message: str
    errors: dict[str, list[str]]
    version: int
    stamp: str
    command: int
