"""The game as it stands at one entry, and the table: the latest position with the record."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from wight_engine import Game, IllegalCommand, InvalidSetup, UnknownRevision
from wight_engine.types import Json
from wight_service.errors import too_new
from wight_service.model.entries import PEOPLE, Entry, damaged
from wight_service.model.records import Caller, Record
from wight_service.store.codec import FORMAT, pack, unpack


class Decision(NamedTuple):
    """A command that a person chose, and not a bot or a standing order."""

    player: str
    version: int


@dataclass(frozen=True, slots=True)
class Position:
    """`game` is shared between requests: copy it before playing on."""

    version: int
    stamp: str
    at: int
    game: Game
    last_decision: Decision | None = None
    undone_by: Caller | None = None

    @classmethod
    def opening(cls, entry: Entry) -> Self:
        """Raises Unavailable if the entry is damaged, or names rules that this release lacks."""
        body = entry.body()
        try:
            game = Game(body["players"], body["options"], revision=body["revision"])
        except UnknownRevision as error:
            raise too_new(f"rules revision {body['revision']}") from error
        except InvalidSetup as error:
            raise damaged(0, error.message) from error
        return cls(0, entry.stamp, body["at"], game)

    @classmethod
    def from_snapshot(cls, snapshot: bytes, entry: Entry) -> Self | None:
        """None if the snapshot is of another entry, or cannot be read."""
        if not snapshot.startswith(label := _label(entry.version, entry.stamp)):
            return None
        try:
            data = unpack(snapshot[len(label) :])
            decision, undone_by = data["last_decision"], data["undone_by"]
            game = Game.restore(data["game"])
            decision, undone_by = decision and Decision(*decision), undone_by and Caller(**undone_by)
            return cls(entry.version, entry.stamp, data["at"], game, decision, undone_by)
        except (ValueError, TypeError, KeyError, InvalidSetup):
            return None

    def snapshot(self) -> bytes:
        decision = self.last_decision and list(self.last_decision)
        data = {"at": self.at, "last_decision": decision, "undone_by": self.undone_by, "game": self.game.snapshot()}
        return _label(self.version, self.stamp) + pack(data)

    def followed_by(self, entry: Entry, body: Json, game: Game) -> "Position":
        """The position at a child of this entry, where the game is `game`."""
        decision, undone_by = self.last_decision, None
        if body["kind"] == "command" and body["by"] in PEOPLE:
            decision = Decision(body["player"], entry.version)
        elif body["kind"] == "rewind" and body["undo"]:
            undone_by = Caller(body["by"], body["player"])
        return Position(entry.version, entry.stamp, body["at"], game, decision, undone_by)

    def replay(self, entry: Entry) -> "Position":
        """Plays a child entry on this position's own game, which must not be a shared one."""
        body = entry.body()
        if body["kind"] == "command":
            try:
                self.game.apply(body["command"])
            except IllegalCommand as error:
                raise damaged(entry.version, error.message) from error
        return self.followed_by(entry, body, self.game)


def _label(version: int, stamp: str) -> bytes:
    return f"{FORMAT} {version} {stamp} ".encode()


@dataclass(frozen=True, slots=True)
class HostedGame:
    """A game as one read found it. `mark` changes with the record as the stamp does with the log."""

    id: str
    record: Record
    record_version: str
    position: Position

    @property
    def status(self) -> str:
        if self.record.abandoned:
            return "abandoned"
        return "finished" if self.position.game.is_over else "active"
