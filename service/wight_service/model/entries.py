"""One entry of a game's log. Its body is stored as it stands here, so a key can be added but never changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, NotRequired, Self, TypedDict

from wight_engine import Game
from wight_engine.errors import message_of
from wight_engine.types import Command, Event, HouseRules
from wight_engine.wording import say
from wight_service.errors import Unavailable
from wight_service.model.callers import By, Caller
from wight_service.model.stamps import new_stamp, now_ms


class CreatedBody(TypedDict):
    """Some stored games with house rules have their `revision` as text, such as `2 with house rules`."""

    kind: Literal["created"]
    at: int
    players: Sequence[str]
    options: Sequence[str]
    revision: int | str
    house_rules: NotRequired[HouseRules]
    events: list[Event]


class CommandBody(TypedDict):
    """`player` is the one whose turn it was, also when the host made the command.

    An entry states `time_used` only where that does not follow from its parent: after a fork, and in a rewind.
    """

    kind: Literal["command"]
    at: int
    by: By
    player: str
    command: Command
    events: list[Event]
    time_used: NotRequired[Mapping[str, int]]


class Redo(NamedTuple):
    """The version that a rewind left, and who made that rewind."""

    to: int
    caller: Caller


class RewindBody(TypedDict):
    """`undo` says that the rewind brought no command back. After any other, `redo` is what can still be redone."""

    kind: Literal["rewind"]
    at: int
    by: By
    player: str | None
    undo: bool
    redo: NotRequired[tuple[int, By, str | None]]
    events: list[Event]
    time_used: NotRequired[Mapping[str, int]]


Body = CreatedBody | CommandBody | RewindBody


@dataclass(frozen=True, slots=True)
class Entry:
    """`parent` is the version that it continues: the one before it for a command, an earlier one for a rewind."""

    version: int
    stamp: str
    parent: int | None
    body: Body

    @classmethod
    def created(cls, game: Game) -> Self:
        body = CreatedBody(
            kind="created",
            at=now_ms(),
            players=game.players,
            options=game.options,
            revision=game.revision,
            events=game.opening_events(),
        )
        if house_rules := game.house_rules:
            body["house_rules"] = house_rules
        return cls(0, new_stamp(), None, body)

    @classmethod
    def command(cls, version: int, by: By, player: str | None, command: Command, events: list[Event]) -> Self:
        assert player is not None, "the engine takes no command when it is no one's turn"
        body = CommandBody(kind="command", at=now_ms(), by=by, player=player, command=command, events=events)
        return cls(version, new_stamp(), version - 1, body)

    @classmethod
    def rewind(cls, version: int, to: int, caller: Caller, is_undo: bool, redo: Redo | None) -> Self:
        body = RewindBody(kind="rewind", at=now_ms(), by=caller.by, player=caller.player, undo=is_undo, events=[])
        if redo and not is_undo:
            body["redo"] = redo.to, redo.caller.by, redo.caller.player
        return cls(version, new_stamp(), to, body)

    def stating(self, time_used: Mapping[str, int]) -> Self:
        assert self.body["kind"] != "created", "no time is used before the first entry"
        body = self.body.copy()
        body["time_used"] = time_used
        return replace(self, body=body)

    @property
    def redo(self) -> Redo | None:
        body = self.body
        if body["kind"] != "rewind":
            return None
        if body["undo"]:
            return Redo(self.version - 1, Caller(body["by"], body["player"]))
        if "redo" not in body:
            return None
        to, by, player = body["redo"]
        return Redo(to, Caller(by, player))

    def was_made_by(self, caller: Caller) -> bool:
        body = self.body
        return body["kind"] != "created" and body["by"] == caller.by and caller.acts_for(body["player"])


def revision_of(body: CreatedBody) -> int:
    """0, which no release knows, if a later release has marked it in another way."""
    number = str(body["revision"]).removesuffix(" with house rules")
    return int(number) if number.isdecimal() else 0


def damaged(version: int, cause: object) -> Unavailable:
    return Unavailable(
        "damaged_game",
        say("Entry {version} of this game's log cannot be played: {cause}", version=version, cause=message_of(cause)),
    )
