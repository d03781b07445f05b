"""The server's answers about people and lobbies."""

from typing import Annotated, Literal, NotRequired, TypedDict

from wight.types.hosted import Control, Deadline, ListedGame, Metadata, Timestamp
from wight_engine.types import HouseRules

DeviceKind = Literal["browser", "program", "site"]
InvitationStatus = Literal["open", "accepted", "declined", "withdrawn"]


class Person(TypedDict):
    """A person."""

    id: Annotated[str, "Not a secret. Seats and lobbies show it."]
    name: Annotated[str, "Empty for a person whom the web page made, until they choose one."]
    bot: Annotated[bool, "Whether they are a program that plays."]
    external_id: Annotated[str | None, "What the API key that made them calls them."]
    has_recovery_code: bool
    created_at: Annotated[Timestamp, "When they were created."]
    devices: Annotated[int, "How many tokens they have."]


class NewPerson(Person):
    """A new person, with their first token."""

    token: Annotated[str, "It acts for each seat that they hold, and is shown only once."]


class Device(TypedDict):
    """Whatever has one of a person's tokens."""

    id: str
    kind: Annotated[DeviceKind, "A `browser` has a cookie, and a `site` got its token with an API key."]
    name: Annotated[str | None, "What it called itself when it signed in."]
    current: Annotated[bool, "Whether it sent this request."]
    created_at: Annotated[Timestamp | None, "When it signed in; null if an earlier release did that."]
    visited_at: Annotated[Timestamp | None, "When a browser last opened the page, to within an hour."]


class SignInLink(TypedDict):
    """What signs one more device in. It is shown only once."""

    code: str
    expires_at: Annotated[Timestamp, "When it stops working, if nobody has used it."]


class PersonalGame(ListedGame):
    """One of a person's games, as it is now."""

    your_turn: Annotated[bool, "Whether it waits for a seat that you hold, and that no bot plays."]
    your_answer: Annotated[bool, "Whether a proposal waits for a seat that you hold."]
    unread: Annotated[int, "The chat messages since you last wrote one, or marked them as read."]
    seats: Annotated[list[int], "The seats that you hold, counted from 0."]
    host: Annotated[bool, "Whether you are its host."]


class Member(TypedDict):
    """A person in a lobby."""

    id: Annotated[str, "The person's id."]
    name: Annotated[str, "Their name when they joined."]


class Invitation(TypedDict):
    """A person who was invited to a lobby. It holds no seat for them."""

    id: Annotated[str, "The person's id."]
    name: Annotated[str, "Their name when they were invited."]
    status: Annotated[InvitationStatus, "Joining accepts it, leaving declines it, and being removed withdraws it."]


class Lobby(TypedDict):
    """A table that waits for its players."""

    id: Annotated[str, "Unguessable. Whoever knows it may read the lobby, and join it."]
    version: Annotated[int, "Starts at 0, and goes up by one with each change."]
    name: str | None
    metadata: Metadata
    size: Annotated[int, "Its seats, those of the bots included."]
    options: list[str]
    house_rules: Annotated[HouseRules, "Empty for a standard game."]
    advice: Annotated[bool, "Whether its game will give advice and reviews while it is active."]
    control: Annotated[Control, "With `host`, the opener may move for any seat, and rewind, end or delete its game."]
    rated: Annotated[bool, "Whether the result of its game will count for ratings."]
    arbiter: Annotated[bool, "Whether an API key made it, which has a host's powers whatever `control` is."]
    deadline: Annotated[Deadline | None, "That of its game."]
    public: Annotated[bool, "Whether it is listed while it is open."]
    host: Annotated[str | None, "The id of the person who opened it; null if no person did."]
    members: Annotated[list[Member], "In the order in which they joined."]
    invitations: NotRequired[Annotated[list[Invitation], "If any: only for its host, members and those invited."]]
    rematch_of: NotRequired[Annotated[str, "For them too: the id of the game whose rematch it is, if it is one."]]
    bots: list[str]
    game: Annotated[str | None, "The id of its game, once it is full."]
    created_at: Annotated[Timestamp, "When it was opened."]
    expires_at: Annotated[Timestamp, "When it is removed. Its game stays."]


class NewLobby(Lobby):
    """A new lobby."""

    token: NotRequired[Annotated[str, "If no person opened it: the host's, also for a game that a host controls."]]


class ConnectedBot(TypedDict):
    """A person who is a bot, and has asked to be listed. To play it, invite it to a lobby."""

    id: Annotated[str, "The person's id."]
    name: Annotated[str, "Its owner chose it, and it need not be unique."]
    description: Annotated[str | None, "What its owner says of it."]
    online: Annotated[bool, "Whether it has said so within the last minute."]
    seen_at: Annotated[Timestamp, "When it was last heard from."]
