"""The server's feed of changes, its webhooks, and the notices that they send."""

from typing import Annotated, Literal, NotRequired, TypedDict

from wight.types.hosted import GameStatus, ProposalType, Timestamp

ChangeStatus = Literal[GameStatus, "deleted"]
WebhookEvent = Literal["turn", "finished", "reminder", "stand_in", "resigned", "proposal", "message", "invitation"]
WebhookFormat = Literal["json", "discord", "slack"]
DeliveryError = Literal["unknown_host", "forbidden_address", "connection", "tls", "timeout"]


class Change(TypedDict):
    """A game as one change left it. A change of its seats, name, metadata, status or chat repeats the version."""

    game: Annotated[str, "The game's id."]
    version: Annotated[int, "Its latest version."]
    status: ChangeStatus
    to_act: Annotated[str | None, "Whose turn it is, if the game is active."]
    stand_ins: NotRequired[Annotated[list[str], "The late players for whom a bot plays, if there are any."]]
    resigned: NotRequired[Annotated[list[str], "The players who have resigned, if there are any."]]
    proposal: NotRequired[Annotated[ProposalType, "What has been proposed, while that is open."]]
    message: NotRequired[Annotated[int, "If the change is a new chat message: its `id`."]]


class Invited(TypedDict):
    """People have been invited to a lobby."""

    lobby: Annotated[str, "The lobby's id."]
    people: Annotated[list[str], "The ids of those who were invited."]


class Changes(TypedDict):
    """A page of the feed."""

    changes: Annotated[list[Change], "Each game's changes are in the order in which they were made."]
    invitations: NotRequired[Annotated[list[Invited], "If there are any: a person's own, or an API key's lobbies'."]]
    next: Annotated[str, "Send it as `after` to get what follows."]


class Webhook(TypedDict):
    """A receiver of notices about the games of an API key or a person."""

    id: str
    url: str
    events: list[WebhookEvent]
    format: WebhookFormat
    language: Annotated[str, "Of its sentences: the language of the request that made it."]
    active: Annotated[bool, "False once it is switched off, after lasting failure. Delete it, and make another."]
    failing_since: Annotated[Timestamp | None, "The first failure since the last success."]
    created_at: Annotated[Timestamp, "When it was made."]


class NewWebhook(Webhook):
    """A new webhook."""

    secret: Annotated[str, "It signs the notices, as Standard Webhooks says. It is not shown again."]


class Delivery(TypedDict):
    """One attempt to send a notice."""

    id: Annotated[str, "The notice's `webhook-id`, which is the same in each attempt."]
    event: WebhookEvent
    game: Annotated[str, "The game's id, or for an `invitation` the lobby's."]
    version: Annotated[int, "Its version at the time."]
    attempt: Annotated[int, "Counted from 1."]
    at: Annotated[Timestamp, "When it began."]
    delivered: Annotated[bool, "Whether the receiver answered with a status from 200 to 299."]
    status: Annotated[int | None, "The receiver's HTTP status, if it answered."]
    error: Annotated[DeliveryError | None, "Why it did not answer."]


class NoticeData(TypedDict):
    """The game as it stood when the notice was sent."""

    game: Annotated[str, "The game's id."]
    name: str | None
    version: Annotated[int, "Its latest version."]
    status: GameStatus
    to_act: Annotated[str | None, "Whose turn it is, if the game is active."]
    link: Annotated[str, "The game's page."]
    player: NotRequired[Annotated[str, "Who was late, made the proposal or wrote the message."]]
    proposal: NotRequired[Annotated[ProposalType, "Only for `proposal`: what it is."]]
    message: NotRequired[Annotated[int, "Only for `message`: the `id` of the latest."]]


class Notice(TypedDict):
    """What a webhook of the format `json` sends."""

    type: WebhookEvent
    timestamp: Annotated[Timestamp, "When the game last changed."]
    data: NoticeData


class InvitationData(Invited):
    """The invitations that were open when the notice was sent. A person is told only of their own."""

    name: Annotated[str | None, "The lobby's."]
    host: Annotated[str | None, "The id of the person who opened it."]
    link: Annotated[str, "The lobby's page."]


class InvitationNotice(TypedDict):
    """What a webhook of the format `json` sends for an `invitation`, if that is among its events."""

    type: Literal["invitation"]
    timestamp: Annotated[Timestamp, "When it was sent."]
    data: InvitationData
