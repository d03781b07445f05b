"""The server's answers about hosted games, their seats and their logs."""

from datetime import datetime
from typing import Annotated, Literal, NotRequired, TypedDict

from wight_engine.types import (
    Command,
    Event,
    Explanation,
    Goal,
    Hint,
    HouseRules,
    Json,
    Offer,
    Result,
    Round,
    SentenceFacts,
    View,
)

GameStatus = Literal["active", "finished", "abandoned"]
Control = Literal["players", "host"]
ProposalType = Literal["end", "abandon", "rewind", "delete"]
Timestamp = Annotated[str, datetime]
Metadata = Annotated[
    Json, "Any JSON object of up to `max_metadata_bytes`, for a frontend's own use. Every reader of the game sees it."
]


class Deadline(TypedDict):
    """How long a player has for each decision, and what happens then."""

    seconds: Annotated[int, "Time with service, counted from the latest entry of the log."]
    then: Annotated[
        Literal["remind", "bot", "resign"],
        "Remind the player once, let a bot play their seat until they return (never the last person's), or resign it.",
    ]
    bot: NotRequired[Annotated[str, "The stand-in, if one was named."]]


class Seat(TypedDict):
    """Who sits in a seat."""

    player: Annotated[str, "The name in `players`, which never changes."]
    display_name: Annotated[str | None, "A name to show instead."]
    bot: Annotated[str | None, "The bot that plays the seat."]
    stand_in: Annotated[str | None, "The bot that plays the seat since a deadline passed, until its player returns."]
    handed_over: Annotated[bool, "Whether its own player gave it to `bot`, and so may take it back."]
    resigned: Annotated[bool, "Whether it has resigned, and so comes last whatever its score."]
    person: Annotated[str | None, "The id of the person who holds the seat."]
    profile: NotRequired[Annotated[str, "In a game from a rated lobby: the id of its person or its bot at the start."]]
    metadata: Metadata


class Proposal(TypedDict):
    """What a player has proposed. It lapses with the next entry of the log."""

    type: ProposalType
    to: Annotated[int | None, "For a rewind: the version whose position to restore."]
    player: Annotated[str, "Who proposed it."]
    agreed: Annotated[list[str], "The players who have agreed."]
    awaited: Annotated[list[str], "The players who have yet to answer."]


class Lapse(TypedDict):
    """The standing orders of a seat that last ended by themselves. Giving orders clears it."""

    seat: Annotated[int, "Counted from 0."]
    orders: Annotated[list[str], "Their names."]
    version: Annotated[int, "The log entry that ended them."]
    event: Annotated[int | None, "The index of that entry's event which was the cause; null for a rewind."]


class You(TypedDict):
    """Who the request's token or API key is in this game."""

    host: Annotated[bool, "Whether you are the host, who may act for any seat."]
    seat: Annotated[int | None, "Counted from 0; null if you hold none. Of several, the one to act or the first."]
    player: Annotated[str | None, "The player in `seat`."]
    seats: Annotated[list[int], "Every seat that you hold."]
    undo_to: Annotated[int | None, "The version before your last decision, if you may rewind to it. Not before a fork."]
    redo_to: Annotated[int | None, "The version that your latest rewind left, until a person moves or it is redone."]
    lapses: NotRequired[Annotated[list[Lapse], "Only if standing orders of your seats have lapsed."]]


class HostedGame(TypedDict):
    """A game at one version."""

    id: Annotated[str, "Unguessable. Whoever knows it may read the game."]
    version: Annotated[int, "Starts at 0, and goes up by one with each entry in the log."]
    stamp: Annotated[str, "A random id of this version. After a restore or failover only the number may repeat."]
    status: Annotated[GameStatus, "Only an active game takes commands."]
    name: Annotated[str | None, "What the host calls it."]
    metadata: Metadata
    players: Annotated[list[str], "In seating order."]
    options: Annotated[list[str], "The optional rules in force."]
    revision: Annotated[int, "The revision of the rules that it is played under."]
    house_rules: Annotated[HouseRules, "Empty in a standard game."]
    created_at: Annotated[Timestamp, "When it was created on this service."]
    forked_at: Annotated[int | None, "For a fork, the last version that it copied; otherwise null."]
    advice: Annotated[bool, "Whether advice and reviews are given while the game is active."]
    control: Annotated[Control, "With `host`, a host may move for any seat, and rewind, end or delete the game."]
    host: Annotated[str | None, "The id of the person who is host, if a person is."]
    arbiter: Annotated[bool, "Whether an API key or a former host's token has those powers, whatever `control` is."]
    rated: Annotated[bool, "Whether its result counts. Not once it is resigned or ended before every seat has moved."]
    proposal: Proposal | None
    deadline: Deadline | None
    due_at: Annotated[
        Timestamp | None,
        "When the deadline passes, unless an outage puts it off. Null without one, if no person is to act, or if nobody"
        " has opened their seat.",
    ]
    reminded_at: Annotated[Timestamp | None, "When the player to act was reminded; null until they are."]
    time_used: Annotated[
        dict[str, int] | None,
        "By player: the seconds for which it was their turn, up to the latest entry of the log and without outages. "
        "A fork starts from 0. Null in a game of an earlier release.",
    ]
    seats: Annotated[list[Seat], "In the order of `players`."]
    state: Annotated[View, "The position at this version."]
    legal: Annotated[list[Offer], "The legal moves of the player to act."]
    you: NotRequired[Annotated[You, "Only for the host, or for whoever holds a seat."]]
    hints: NotRequired[Annotated[list[Hint], "With `?hints=true`: one for each offer."]]
    explanations: NotRequired[
        Annotated[list[Explanation], "With `?hints=true`: why other moves are missing, and what holds corporations up."]
    ]


class Tokens(TypedDict):
    """A new game's tokens. They are shown only once, since only their hashes are stored."""

    host: Annotated[str, "Acts for any seat, and may rewind, abandon or delete the game."]
    seats: Annotated[dict[str, str], "By player, for each seat that no bot plays."]


class NewGame(HostedGame):
    """A new game, with its tokens."""

    tokens: Tokens
    notes: NotRequired[Annotated[list[str], "After an import, anything to know about how the file was read."]]
    note_facts: NotRequired[Annotated[list[SentenceFacts], "For each of the `notes`, in the same order."]]


class Outcome(HostedGame):
    """A game, with what just happened in it."""

    events: Annotated[list[Event], "In order."]
    effects: NotRequired[Annotated[list[Event], "In a preview of one command, with hints: as in a hint."]]
    serious: NotRequired[Annotated[bool, "With `effects`: whether to ask first."]]


class ListedGame(TypedDict):
    """A game in a listing. It may be a moment behind the game itself."""

    id: str
    name: str | None
    version: int
    status: GameStatus
    players: list[str]
    options: list[str]
    to_act: Annotated[str | None, "The player to act; null unless the game is active."]
    round: Round
    result: Result | None
    control: Control
    rated: Annotated[bool, "Whether its result counts for ratings."]
    proposal: Annotated[ProposalType | None, "What has been proposed, while that is open."]
    created_at: Annotated[Timestamp, "When it was created on this service."]
    updated_at: Annotated[Timestamp, "When its log, status, name, metadata or seats last changed."]
    stand_ins: NotRequired[Annotated[list[str], "The late players for whom a bot plays, if there are any."]]
    bots: NotRequired[Annotated[list[str], "The players whose seats are a bot's, if there are any."]]
    display_names: NotRequired[Annotated[dict[str, str], "By player, the name to show, if any seat was renamed."]]


class LogEntry(TypedDict):
    """One entry of a log."""

    version: int
    stamp: str
    kind: Literal["created", "command", "rewind"]
    parent: Annotated[int | None, "The version that this entry continues from. Follow it for the ancestry."]
    player: Annotated[str | None, "The player whose command or rewind it is; null for the host's or an agreed one."]
    by: Annotated[
        Literal["host", "seat", "bot", "order", "players"] | None,
        "Who made it: a token, a bot, a standing order, or the players by a proposal.",
    ]
    command: Annotated[Command | None, "Null unless it is a command."]
    events: Annotated[list[Event], "The events that it caused."]
    at: Annotated[Timestamp, "When it was made."]


class Message(TypedDict):
    """One message of a game's chat."""

    id: Annotated[int, "Counts from 1 in each game."]
    player: Annotated[str | None, "The player who wrote it; null for a host who holds no seat."]
    text: Annotated[str, "Exactly as it was written. Show it as text, never as markup."]
    version: Annotated[int, "The game's version when it was written, which places it in the log."]
    at: Annotated[Timestamp, "When it was written."]


class Orders(TypedDict, total=False):
    pass_when_forced: bool | None
    run: Goal | None
    pass_stock_round: bool | None
    buy_until_floated: str | None
