"""A hosted game, and the changes that can be made to it. Each gives a new value, for the store to write."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from wight.types import GameStatus
from wight_engine.types import Command, Result
from wight_service.errors import Refusal
from wight_service.model import orders
from wight_service.model.callers import PEOPLE, Caller
from wight_service.model.deadlines import Clock, Uptime
from wight_service.model.entries import Entry, Redo
from wight_service.model.positions import Position
from wight_service.model.records import Record
from wight_service.model.stamps import new_stamp, now_ms


class Move(NamedTuple):
    """A new entry, and the game with it."""

    entry: Entry
    after: "HostedGame"


@dataclass(frozen=True, slots=True)
class HostedGame:
    """A game as one read found it. `record_version` is a stamp that is new whenever the record changes."""

    id: str
    record: Record
    record_version: str
    position: Position

    @property
    def status(self) -> GameStatus:
        if self.record.abandoned:
            return "abandoned"
        return "finished" if self.position.game.is_over or self.was_ended else "active"

    @property
    def was_ended(self) -> bool:
        """Whether the host ended the game here. A move that raced with the host may have added a version."""
        return self.record.ended and self.position.version >= (self.record.ended_early_version or 0)

    @property
    def is_final(self) -> bool:
        """Whether it takes no rewind. A game without advice may be reviewed once it is over, so it must stay over."""
        return self.record.is_closed or (self.position.game.is_over and not self.record.advice)

    @property
    def result(self) -> Result | None:
        game = self.position.game
        return game.standings() if self.was_ended else game.result

    @property
    def to_act(self) -> str | None:
        return self.position.game.player if self.status == "active" else None

    @property
    def due_at(self) -> int | None:
        """When the deadline passes. None if there is none, or no person is to act in a seat that has been opened."""
        clock = self.record.clock
        return clock.due_at(self.position.at) if clock and self._awaits_person(self.record) else None

    @property
    def reminded_at(self) -> int | None:
        clock = self.record.clock
        return clock.reminded_at if clock and self.due_at and clock.reminded_of == self.position.stamp else None

    @property
    def late_players(self) -> list[str]:
        """Those for whom a stand-in plays."""
        late = [seat.player for seat in self.record.seats if seat.stand_in]
        return late if late and self.status == "active" else []

    @property
    def next_stand_in(self) -> str | None:
        """The bot that takes the seat to act if its player is late. The game waits for its last person instead."""
        clock, seats = self.record.clock, self.record.seats
        has_others = any(not seat.playing_bot and seat.player != self.to_act for seat in seats)
        return clock.stand_in if clock and has_others else None

    @property
    def wake_at(self) -> int | None:
        """When a worker must act on the deadline, unless the game changes first."""
        return None if self.reminded_at and not self.next_stand_in else self.due_at

    def overdue(self, uptime: Uptime) -> Record:
        """The record once `due_at` has passed: with the time that outages took, a stand-in, or a reminder."""
        record, clock, player = self.record, self.record.clock, self.to_act
        assert clock and player, "only a game with a `due_at` can be overdue"
        if (due_at := clock.due_at(self.position.at, uptime)) > uptime.until:
            return replace(record, clock=replace(clock, postponed_to=due_at))
        if bot := self.next_stand_in:
            return record.with_seat(self.position.game.players.index(player), stand_in=bot)
        return replace(record, clock=replace(clock, reminded_of=self.position.stamp, reminded_at=now_ms()))

    def edited(self, record: Record) -> "HostedGame":
        """The game with a record that a request has changed. A turn that comes to a person gets its full time."""
        if not record.has_people:  # or the bots would finish the game without anyone
            record = record.without_stand_ins()
        if record.clock and self._awaits_person(record) and not self._awaits_person(self.record):
            record = replace(record, clock=Clock.start(record.clock.deadline))
        if record.public != self.record.public:
            record = replace(record, changed_at=now_ms())
        return replace(self, record=record, record_version=new_stamp())

    def with_record(self, record: Record) -> "HostedGame":
        return self if record is self.record else replace(self, record=record, record_version=new_stamp())

    def abandoned(self) -> Record:
        """The record once the game is abandoned. Raises Refusal if it has ended."""
        if self.status == "finished":
            raise Refusal("game_over", "The game has ended, so there is nothing to abandon.")
        return replace(self.record, abandoned=True)

    def ended(self) -> Record:
        """The record once the game is ended with the scores as they stand. Raises Refusal if it is abandoned."""
        self._require_not_abandoned()
        if self.position.game.is_over and not self.record.ended:
            return self.record
        return replace(self.record, ended=True, ended_early_version=self.position.version)

    def require_open(self, max_entries: int) -> None:
        """Raises Refusal unless the log takes another entry."""
        self._require_not_abandoned()
        if self.record.ended:
            raise Refusal("game_over", "The host has ended this game. A fork of it can be played.")
        if self.position.version + 1 >= max_entries:
            raise Refusal("log_full", f"This game's log has reached the limit of {max_entries:,} entries.")

    def play(self, caller: Caller, command: Command) -> Move:
        """Raises Refusal if it is not the caller's turn, or IllegalCommand."""
        head, before = self.position, self.position.game
        if not before.is_over and not caller.acts_for(before.player):
            raise Refusal("not_your_turn", f"It is {before.player}'s turn, not {caller.player}'s.")
        game = before.copy()
        events = game.apply(command)
        entry = Entry.command(head.version + 1, caller.by, before.player, command, events)
        record = self.record.after_return_of(caller.player) if caller.by == "seat" else self.record
        if caller.by in PEOPLE:
            record = record.opened_by([before.player])
        return self._move(entry, head.followed_by(entry, game), orders.lapsed(record, before, events, entry.version))

    def refuse_by_display_names(self, caller: Caller, command: Command) -> None:
        """Raises what `play` would, in the same words but for the players' names."""
        names = self.record.display_names
        shown = replace(self, position=replace(self.position, game=self.position.game.renamed(names)))
        shown.play(replace(caller, player=caller.player and names[caller.player]), command)

    def rewind(self, caller: Caller, to: Position, is_undo: bool) -> Move:
        """Goes back to an earlier position, which `undo.check` has allowed. Raises Refusal."""
        if self.is_final:
            raise Refusal("game_over", "A game without advice stays over, since it can be reviewed. Fork it instead.")
        head = self.position
        # A redo brings back the chance to redo that its position had, so a run of undos can be redone one by one.
        redo = to.redo if head.redo and head.redo.to == to.version else Redo(head.version, caller)
        entry = Entry.rewind(head.version + 1, to.version, caller, is_undo, redo)
        player = caller.player or to.game.player
        record = orders.after_rewind(self.record, player, entry.version).after_return_of(player)
        return self._move(entry, to.followed_by(entry, to.game), record)

    def _awaits_person(self, record: Record) -> bool:
        seat = record.seat_of(self.to_act)
        return seat is not None and seat.opened and not seat.playing_bot

    def _require_not_abandoned(self) -> None:
        if self.record.abandoned:
            raise Refusal("game_abandoned", "The host has abandoned this game. A fork of it can be played.")

    def _move(self, entry: Entry, position: Position, record: Record) -> Move:
        return Move(entry, HostedGame(self.id, self.record, self.record_version, position).with_record(record))
