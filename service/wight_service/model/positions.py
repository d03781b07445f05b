"""The game as it stands at one entry of its log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from wight_engine import Game, IllegalCommand, InvalidSetup, UnknownRevision
from wight_engine.wording import say
from wight_service.errors import too_new
from wight_service.model.callers import PEOPLE
from wight_service.model.entries import Entry, Redo, damaged, revision_of


class Decision(NamedTuple):
    """A command that a person chose, and not a bot or a standing order."""

    player: str
    version: int


@dataclass(frozen=True, slots=True)
class Position:
    """`game` is shared between requests: copy it before playing on. A `redo` lasts until a person moves.

    `moved_for` has the players for whom a bot or a standing order has moved since `last_decision`. `time_used` is in
    milliseconds.
    """

    version: int
    stamp: str
    at: int
    game: Game
    last_decision: Decision | None = None
    redo: Redo | None = None
    moved_for: frozenset[str] = frozenset()
    time_used: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def opening(cls, entry: Entry) -> Self:
        """Raises Unavailable if the entry is damaged, or names rules that this release lacks."""
        body = entry.body
        if body["kind"] != "created":
            raise damaged(entry.version, say("it does not create a game"))
        try:
            game = Game(body["players"], body["options"], revision_of(body), body.get("house_rules"))
        except UnknownRevision as error:
            raise too_new(say("rules revision {revision}", revision=body["revision"])) from error
        except InvalidSetup as error:
            raise damaged(0, error.message) from error
        return cls(0, entry.stamp, body["at"], game)

    def followed_by(self, entry: Entry, game: Game) -> "Position":
        """The position at a child of this entry, where the game is `game`."""
        body, decision, redo, moved_for = entry.body, self.last_decision, self.redo, self.moved_for
        used = self.time_used
        if body["kind"] != "command":
            redo = entry.redo
        else:
            used = charged(used, body["player"], body["at"] - self.at)
            if body["by"] in PEOPLE:
                decision, redo, moved_for = Decision(body["player"], entry.version), None, frozenset()
            else:
                moved_for |= {body["player"]}
        if body["kind"] != "created":
            used = body.get("time_used", used)
        return Position(entry.version, entry.stamp, body["at"], game, decision, redo, moved_for, used)

    def replay(self, entry: Entry) -> "Position":
        """Plays a child entry on this position's own game, which must not be a shared one."""
        if entry.body["kind"] == "command":
            try:
                self.game.play(entry.body["command"])
            except IllegalCommand as error:
                raise damaged(entry.version, error.message) from error
        return self.followed_by(entry, self.game)


def charged(time_used: Mapping[str, int], player: str, milliseconds: int) -> Mapping[str, int]:
    """The clocks of two machines may differ, so an entry can seem to precede the one before it."""
    return {**time_used, player: time_used.get(player, 0) + max(0, milliseconds)}
