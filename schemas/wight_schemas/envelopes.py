"""The answers that only the API has: the client opens them, and gives what they hold. `wight.types` has the rest."""

from typing import Annotated, Literal, TypedDict

from wight.types import (
    ConnectedBot,
    Delivery,
    Device,
    HostedBatch,
    ListedGame,
    Lobby,
    LogEntry,
    Message,
    Person,
    PersonalGame,
    RankedProfile,
    RatedGame,
    Webhook,
)

NextPage = Annotated[str | None, "The `cursor` of the next page; null on the last."]


class Listing(TypedDict):
    """One page of games, newest first."""

    games: list[ListedGame]
    next: NextPage


class PersonalGames(TypedDict):
    """One page of a person's games, newest first."""

    games: list[PersonalGame]
    next: NextPage


class RatedGames(TypedDict):
    """One page of finished rated games, the latest first."""

    games: list[RatedGame]
    next: NextPage


class Ladder(TypedDict):
    """One page of those who have a rating, the highest `value` first."""

    ratings: list[RankedProfile]
    next: NextPage


class Lobbies(TypedDict):
    """One page of open lobbies, newest first."""

    lobbies: list[Lobby]
    next: NextPage


class ConnectedBots(TypedDict):
    """The listed bots: those that are online first, and among them the longest known."""

    bots: list[ConnectedBot]


class BatchListing(TypedDict):
    """One page of batches, newest first."""

    batches: list[HostedBatch]
    next: NextPage


class Log(TypedDict):
    """One page of a log, oldest first unless `order` is `newest`."""

    entries: list[LogEntry]
    next: Annotated[int | None, "The `after` of the next page, or newest first its `before`. Null on the last."]


class Messages(TypedDict):
    """Messages, oldest first. A game keeps each writer's latest `max_messages`, so the ids may have gaps."""

    messages: list[Message]
    next: Annotated[int, "The `after` with which to ask for later messages."]


class Webhooks(TypedDict):
    """The caller's webhooks, oldest first."""

    webhooks: list[Webhook]


class Deliveries(TypedDict):
    """A webhook's latest attempts, newest first."""

    deliveries: list[Delivery]


class Token(TypedDict):
    """A new token. It is shown only once."""

    token: str


class Devices(TypedDict):
    """A person's devices, oldest first."""

    devices: list[Device]


class RecoveryCode(TypedDict):
    """A new recovery code. It is shown only once."""

    code: str


class Session(TypedDict):
    """Who is signed in at a browser."""

    person: Person | None


class Health(TypedDict):
    """The answer of a health check that passed."""

    status: Literal["ok"]
