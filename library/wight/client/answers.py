"""What the server answers with. The engine's own data (states, offers, events) is plain JSON, as in `engine`."""

from typing import Literal, NotRequired, TypedDict

from wight_engine.types import Json

Goal = Literal["revenue", "total"]
JobType = Literal["best_run", "nationalisation"]
Status = Literal["active", "finished", "abandoned"]


class Seat(TypedDict):
    player: str
    display_name: str | None
    bot: str | None


class You(TypedDict):
    host: bool
    seat: int | None
    player: str | None
    undo_to: int | None
    redo_to: int | None


class HostedGame(TypedDict):
    id: str
    version: int
    stamp: str
    status: Status
    players: list[str]
    options: list[str]
    revision: int
    created_at: str
    seats: list[Seat]
    state: Json
    legal: list[Json]
    you: NotRequired[You]
    hints: NotRequired[list[Json]]


class Tokens(TypedDict):
    host: str
    seats: dict[str, str]


class NewGame(HostedGame):
    tokens: Tokens


class Outcome(HostedGame):
    events: list[Json]


class ListedGame(TypedDict):
    id: str
    version: int
    status: Status
    players: list[str]
    options: list[str]
    to_act: str | None
    round: Json
    result: Json | None
    created_at: str
    updated_at: str


class LogEntry(TypedDict):
    version: int
    stamp: str
    kind: Literal["created", "command", "rewind"]
    parent: int | None
    player: str | None
    by: Literal["host", "seat", "bot", "order"] | None
    command: Json | None
    events: list[Json]
    at: str


class Orders(TypedDict, total=False):
    pass_when_forced: bool
    run: Goal | None
    pass_stock_round: bool
    buy_until_floated: str | None


class Job(TypedDict):
    id: str
    type: JobType
    status: Literal["queued", "running", "done", "failed"]
    game: str
    version: int
    stamp: str
    result: Json | None
    error: Json | None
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
    summary: Json | None
    expires_at: str
