"""The server's answers about hosted games, their seats and their logs."""

from typing import Literal, NotRequired, TypedDict

from wight_engine.types import Command, Event, Goal, Hint, HouseRules, Json, Offer, Result, Round, View

GameStatus = Literal["active", "finished", "abandoned"]


class Deadline(TypedDict):
    seconds: int
    then: Literal["remind", "bot"]
    bot: NotRequired[str]


class Seat(TypedDict):
    player: str
    display_name: str | None
    bot: str | None
    stand_in: str | None
    person: str | None
    metadata: Json


class Lapse(TypedDict):
    seat: int
    orders: list[str]
    version: int
    event: int | None


class You(TypedDict):
    host: bool
    seat: int | None
    player: str | None
    seats: list[int]
    undo_to: int | None
    redo_to: int | None
    lapses: NotRequired[list[Lapse]]


class HostedGame(TypedDict):
    id: str
    version: int
    stamp: str
    status: GameStatus
    name: str | None
    metadata: Json
    players: list[str]
    options: list[str]
    revision: int
    house_rules: HouseRules
    created_at: str
    forked_at: int | None
    advice: bool
    deadline: Deadline | None
    due_at: str | None
    reminded_at: str | None
    seats: list[Seat]
    state: View
    legal: list[Offer]
    you: NotRequired[You]
    hints: NotRequired[list[Hint]]


class Tokens(TypedDict):
    host: str
    seats: dict[str, str]


class NewGame(HostedGame):
    tokens: Tokens
    notes: NotRequired[list[str]]


class Outcome(HostedGame):
    events: list[Event]
    effects: NotRequired[list[Event]]
    serious: NotRequired[bool]


class ListedGame(TypedDict):
    id: str
    name: str | None
    version: int
    status: GameStatus
    players: list[str]
    options: list[str]
    to_act: str | None
    round: Round
    result: Result | None
    created_at: str
    updated_at: str


class LogEntry(TypedDict):
    version: int
    stamp: str
    kind: Literal["created", "command", "rewind"]
    parent: int | None
    player: str | None
    by: Literal["host", "seat", "bot", "order"] | None
    command: Command | None
    events: list[Event]
    at: str


class Message(TypedDict):
    id: int
    player: str | None
    text: str
    version: int
    at: str


class Orders(TypedDict, total=False):
    pass_when_forced: bool | None
    run: Goal | None
    pass_stock_round: bool | None
    buy_until_floated: str | None
