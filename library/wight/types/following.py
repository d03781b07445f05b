"""The server's feed of changes, its webhooks, and the notices that they send."""

from typing import Literal, NotRequired, TypedDict

from wight.types.hosted import GameStatus

ChangeStatus = Literal[GameStatus, "deleted"]
WebhookEvent = Literal["turn", "finished", "reminder", "stand_in"]
WebhookFormat = Literal["json", "discord", "slack"]
DeliveryError = Literal["unknown_host", "forbidden_address", "connection", "tls", "timeout"]


class Change(TypedDict):
    game: str
    version: int
    status: ChangeStatus
    to_act: str | None
    stand_ins: NotRequired[list[str]]


class Changes(TypedDict):
    changes: list[Change]
    next: str


class Webhook(TypedDict):
    id: str
    url: str
    events: list[WebhookEvent]
    format: WebhookFormat
    active: bool
    failing_since: str | None
    created_at: str


class NewWebhook(Webhook):
    secret: str


class Delivery(TypedDict):
    id: str
    event: WebhookEvent
    game: str
    version: int
    attempt: int
    at: str
    delivered: bool
    status: int | None
    error: DeliveryError | None


class NoticeData(TypedDict):
    game: str
    name: str | None
    version: int
    status: GameStatus
    to_act: str | None
    link: str
    player: NotRequired[str]


class Notice(TypedDict):
    """The body that a webhook of the format `json` sends."""

    type: WebhookEvent
    timestamp: str
    data: NoticeData
