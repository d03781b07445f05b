"""A hosted game, and the changes that can be made to it. Each gives a new value, for the store to write."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from wight.types import GameStatus
from wight_engine.rules import ending
from wight_engine.types import Command, Event, Hint, Result
from wight_engine.views.hints import full_text
from wight_engine.views.narration import narrate
from wight_engine.wording import say
from wight_service.errors import Refusal
from wight_service.model import holders, orders
from wight_service.model.callers import PEOPLE, Caller
from wight_service.model.deadlines import USUAL_STAND_IN, Clock, Uptime
from wight_service.model.entries import Entry, Redo
from wight_service.model.positions import Position, charged
from wight_service.model.proposals import Proposal
from wight_service.model.records import Record
from wight_service.model.seats import Orders, Resignation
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
        """Whether the game was stopped here. A move that raced with the host may have added a version."""
        return self.record.ended and self.position.version >= (self.record.ended_early_version or 0)

    @property
    def is_final(self) -> bool:
        """Whether it takes no rewind. A game without advice may be reviewed once it is over, so it must stay over."""
        return self.record.is_closed or (self.position.game.is_over and not self.record.advice)

    @property
    def is_at_stake(self) -> bool:
        """Whether ratings depend on how it goes on."""
        return self.record.is_rated and self.status == "active"

    @property
    def result(self) -> Result | None:
        game = self.position.game
        final = game.standings() if self.was_ended else game.result
        return final and ending.with_resignations(final, self.resigned_players)

    @property
    def resigned_players(self) -> list[str]:
        """Those who had resigned by this version, in order."""
        return [each.player for each in self.record.resignations if each.version <= self.position.version]

    @property
    def proposal(self) -> Proposal | None:
        """The one that is open."""
        proposal = self.record.proposal
        return proposal if proposal and proposal.stamp == self.position.stamp else None

    @property
    def time_used(self) -> Mapping[str, int] | None:
        """In milliseconds, up to this entry. The moves that a fork has copied took none of its time."""
        if not self.record.timed:
            return None
        return self.position.time_used if self.position.version > (self.record.forked_at or 0) else {}

    @property
    def waiting_since(self) -> int:
        """The time of the latest entry, unless a fork or an import has copied that."""
        return max(self.position.at, self.record.created_at)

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
        """The record once `due_at` has passed: with the time of outages, a resignation, a stand-in or a reminder."""
        record, clock, player = self.record, self.record.clock, self.to_act
        assert clock and player, "only a game with a `due_at` can be overdue"
        if (due_at := clock.due_at(self.position.at, uptime)) > uptime.until:
            return replace(record, clock=replace(clock, postponed_to=due_at))
        if clock.deadline["then"] == "resign":
            return self.resigned(player)
        if bot := self.next_stand_in:
            return record.with_seat(self.position.game.players.index(player), stand_in=bot)
        return replace(record, clock=replace(clock, reminded_of=self.position.stamp, reminded_at=now_ms()))

    def edited(self, record: Record) -> "HostedGame":
        """The game with a record that a request has changed.

        A turn that comes to a person gets its full time, unless they take it back from a bot of their own choice.
        """
        if not record.has_people:  # or the bots would finish the game without anyone
            record = record.without_stand_ins()
        is_handed_over = any(seat.handed_over and seat.player == self.to_act for seat in self.record.seats)
        if record.clock and self._awaits_person(record) and not (self._awaits_person(self.record) or is_handed_over):
            record = replace(record, clock=Clock.start(record.clock.deadline))
        if record.public != self.record.public:
            record = replace(record, changed_at=now_ms())
        return replace(self, record=record, record_version=new_stamp())

    def with_record(self, record: Record) -> "HostedGame":
        return self if record is self.record else replace(self, record=record, record_version=new_stamp())

    def abandoned(self) -> Record:
        """The record once the game is abandoned. Raises Refusal if it has ended."""
        if self.status == "finished":
            raise Refusal("game_over", say("The game has ended, so there is nothing to abandon."))
        return replace(self.record, abandoned=True, proposal=None)

    def ended(self) -> Record:
        """The record once the game is ended with the scores as they stand. Raises Refusal if it is abandoned."""
        self._require_not_abandoned()
        if self.position.game.is_over and not self.record.ended:
            return self.record
        return replace(self.record, ended=True, ended_early_version=self.position.version, proposal=None)

    def resigned(self, player: str) -> Record:
        """The record once a player has resigned, which is written only at this version. Raises Refusal.

        A bot plays the seat on, and not one that its player chose, who could otherwise spoil the game.
        """
        record, number = self.record, self.position.game.players.index(player)
        if record.has_resigned(player):
            return record
        self.require_active()
        resignations = [*record.resignations, Resignation(player, self.position.version)]
        record = replace(record.with_seat(number, orders=Orders(), stand_in=None), resignations=resignations)
        if record.is_rated and record.proposal and record.proposal.type == "abandon":  # it must now have a result
            record = replace(record, proposal=None)
        seat = record.seat(number)
        if len(resignations) == len(record.seats) - 1:
            return replace(self, record=record).ended()
        bot = seat.bot if seat.bot and not seat.handed_over else USUAL_STAND_IN
        return replace(self, record=record.with_seat(number, bot=bot, handed_over=False)).settled()

    def without(self, deleted: Collection[str]) -> Record:
        """The record once these people are deleted, which is written only at this version.

        A host's game passes to the players. Where they are in control, a seat that nobody can play resigns.
        """
        record = holders.without(self.record, deleted)
        if record.host_person in deleted:
            record = replace(record, control="players", host_person=None)
        for number, seat in enumerate(record.seats if record.control == "players" else ()):
            if seat.person in deleted and not seat.hashes:
                record = replace(record.with_seat(number, person=None), proposal=None)
            after = replace(self, record=record)
            if after.status == "active" and not seat.bot and not record.seat(number).is_held:
                record = after.resigned(seat.player)
        return record

    def settled(self) -> Record:
        """The record without a proposal that awaits nobody. One to end or abandon the game is carried out."""
        record, proposal = self.record, self.proposal
        if not proposal or record.awaited_by(proposal):
            return record
        if record.still_playing and proposal.type in ("end", "abandon"):
            return self.ended() if proposal.type == "end" else self.abandoned()
        return replace(record, proposal=None)

    def require_active(self) -> None:
        self._require_not_abandoned()
        if self.status != "active":
            raise Refusal("game_over", say("The game is over."))

    def require_not_at_stake(self, why: str) -> None:
        if self.is_at_stake:
            raise Refusal("rated_game", why)

    def require_open(self, max_entries: int, to_rewind: bool = False) -> None:
        """Raises Refusal unless the log takes another entry.

        A full log still takes a rewind, and then as many entries again, so that the game can go on from there.
        """
        self._require_not_abandoned()
        if self.record.ended:
            raise Refusal("game_over", say("This game was ended. A fork of it can be played."))
        entries = self.position.version + 1
        if entries >= 2 * max_entries:
            raise Refusal("log_full", say("This game's log is full for good. Fork the game at an earlier version."))
        if entries == max_entries and not to_rewind:
            raise Refusal(
                "log_full",
                say("This game's log has reached the limit of {entries:,} entries. Rewind to go on.", entries=entries),
            )

    def play(self, caller: Caller, command: Command, lost_ms: int = 0) -> Move:
        """Raises Refusal if it is not the caller's turn, or IllegalCommand. Outages took `lost_ms` of this turn."""
        head, before = self.position, self.position.game
        if not before.is_over and not caller.acts_for(before.player):
            raise Refusal(
                "not_your_turn",
                say("It is {to_act}'s turn, not {player}'s.", to_act=before.player, player=caller.player),
            )
        if caller.by == "seat" and self.record.has_resigned(caller.player):
            raise Refusal("resigned", say("{player} has resigned, and a bot plays the seat.", player=caller.player))
        if caller.by == "host":
            self.require_not_at_stake(say("Nobody moves for another in a rated game."))
        game = before.copy()
        events = self.with_true_winners(game.apply(command))
        entry = Entry.command(head.version + 1, caller.by, before.player, command, events)
        if lost_ms or head.version == self.record.forked_at:
            entry = entry.stating(self._time_used_by_now(lost_ms))
        record = self.record.after_return_of(caller.player) if caller.by == "seat" else self.record
        record = record.after_move_of(before.player)
        if caller.by in PEOPLE:
            record = record.opened_by([before.player])
        return self._move(entry, head.followed_by(entry, game), orders.lapsed(record, before, events, entry.version))

    def with_true_winners(self, events: list[Event]) -> list[Event]:
        """The rules know nothing of resignations, so their last event may name a winner who has resigned."""
        if not self.record.resignations:
            return events
        resigned = [each.player for each in self.record.resignations]
        return [
            narrate([{**event, **ending.with_resignations(event, resigned)}])[0]
            if event["type"] == "game_ended"
            else event
            for event in events
        ]

    def hints(self) -> list[Hint]:
        hints = [] if self.was_ended else self.position.game.hints()
        for hint in hints if self.record.resignations else ():
            hint["effects"] = self.with_true_winners(hint["effects"])
            hint["text"] = full_text(hint["label"], [effect["text"] for effect in hint["effects"]])
        return hints

    def refuse_by_display_names(self, caller: Caller, command: Command) -> None:
        """Raises what `play` would, in the same words but for the players' names."""
        names = self.record.display_names
        shown = replace(self, position=replace(self.position, game=self.position.game.renamed(names)))
        shown.play(replace(caller, player=caller.player and names[caller.player]), command)

    def rewind(self, caller: Caller, to: Position, is_undo: bool, lost_ms: int = 0) -> Move:
        """Goes back to an earlier position, which `undo.check` has allowed. Raises Refusal."""
        self.require_not_final()
        if caller.by == "host":
            self.require_not_at_stake(say("Only its players rewind a rated game."))
        head = self.position
        # A redo brings back the chance to redo that its position had, so a run of undos can be redone one by one.
        redo = to.redo if head.redo and head.redo.to == to.version else Redo(head.version, caller)
        entry = Entry.rewind(head.version + 1, to.version, caller, is_undo, redo)
        entry = entry.stating(self._time_used_by_now(lost_ms))
        player = caller.player or to.game.player
        record = orders.after_rewind(self.record, player, entry.version).after_return_of(player)
        return self._move(entry, to.followed_by(entry, to.game), record)

    def require_not_final(self) -> None:
        if self.is_final:
            raise Refusal(
                "game_over", say("A game without advice stays over, since it can be reviewed. Fork it instead.")
            )

    def _time_used_by_now(self, lost_ms: int) -> Mapping[str, int]:
        used = self.time_used or {}
        return charged(used, player, now_ms() - self.waiting_since - lost_ms) if (player := self.to_act) else used

    def _awaits_person(self, record: Record) -> bool:
        seat = record.seat_of(self.to_act)
        return seat is not None and seat.opened and not seat.playing_bot

    def _require_not_abandoned(self) -> None:
        if self.record.abandoned:
            raise Refusal("game_abandoned", say("This game was abandoned. A fork of it can be played."))

    def _move(self, entry: Entry, position: Position, record: Record) -> Move:
        return Move(entry, HostedGame(self.id, self.record, self.record_version, position).with_record(record))
