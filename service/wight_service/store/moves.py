"""The one way into a log: commands and rewinds, from people, bots and standing orders alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from wight_engine import IllegalCommand
from wight_engine.types import Json
from wight_service import metrics
from wight_service.errors import Overtaken, Refusal, busy, stale
from wight_service.model import orders, undo
from wight_service.model.entries import Entry, command_body, rewind_body
from wight_service.model.positions import HostedGame, Position
from wight_service.model.records import Caller, Record
from wight_service.outbox.pending import Notify, Work
from wight_service.store.database import Database
from wight_service.store.hosted_games import HostedGames
from wight_service.store.keys import new_stamp
from wight_service.store.log import Log
from wight_service.store.scripts.games import Append, Appended

ATTEMPTS = 20


@dataclass(frozen=True, slots=True)
class Outcome:
    """The game just after the entry. `is_retry` says that an earlier request had made it."""

    hosted: HostedGame
    caller: Caller
    events: list[Json]
    is_retry: bool = False


class Moves:
    def __init__(self, database: Database, log: Log, hosted_games: HostedGames, notify: Notify) -> None:
        self._database, self._log, self._hosted_games, self._notify = database, log, hosted_games, notify

    def submit(self, game_id: str, token: str | None, version: int, command: Json, stamp: str | None = None) -> Outcome:
        """Plays a command that was decided on `version`. Checks token, retry, version, turn and rules, in that order.

        Raises Refusal or IllegalCommand, and then nothing changed; or Unavailable, and then it may have.
        """
        return self._decide(
            _Request(game_id, token, version, stamp),
            is_same=lambda _, body: body.get("command") == command,
            act=lambda hosted, caller: self.play(hosted, caller, command),
        )

    def rewind(self, game_id: str, token: str | None, version: int, to: int, stamp: str | None = None) -> Outcome:
        """Adds an entry whose position is that of version `to`. Checks and raises as `submit` does."""
        return self._decide(
            _Request(game_id, token, version, stamp),
            is_same=lambda entry, body: body["kind"] == "rewind" and entry.parent == to,
            act=lambda hosted, caller: self._rewind(hosted, caller, to),
        )

    def play(self, hosted: HostedGame, caller: Caller, command: Json) -> Outcome:
        """Plays a command at this very table. Also raises Overtaken, if its log or record has changed since."""
        self._require_open(hosted)
        before = hosted.position.game
        if not before.is_over and not caller.acts_for(before.player):
            raise Refusal("not_your_turn", f"It is {before.player}'s turn, not {caller.player}'s.")
        game = before.copy()
        events = game.apply(command)
        body = command_body(caller.by, before.player, command, events)
        entry = Entry.of(hosted.position.version + 1, hosted.position.version, body)
        record = orders.lapsed(hosted.record, before, events)
        hosted = self._append(hosted, entry, hosted.position.followed_by(entry, body, game), record, caller)
        metrics.COMMANDS.labels(caller.by).inc()
        return Outcome(hosted, caller, events)

    def _rewind(self, hosted: HostedGame, caller: Caller, to: int) -> Outcome:
        self._require_open(hosted)
        head = hosted.position
        if to >= head.version:
            raise Refusal("bad_rewind", f"A rewind goes to a version before the latest, which is {head.version}.")
        target = self._log.entry(hosted.id, to)
        body = rewind_body(caller.by, caller.player, undo.check(self._log, hosted, caller, target))
        entry, there = Entry.of(head.version + 1, to, body), self._log.position(hosted.id, target)
        position = there.followed_by(entry, body, there.game)
        return Outcome(self._append(hosted, entry, position, orders.cleared(hosted.record), caller), caller, [])

    def _require_open(self, hosted: HostedGame) -> None:
        if hosted.record.abandoned:
            raise Refusal("game_abandoned", "The host has abandoned this game. A fork of it can be played.")
        if hosted.position.version + 1 >= (most := self._database.settings.max_entries):
            raise Refusal("log_full", f"This game's log has reached the limit of {most:,} entries.")

    def _decide(
        self, request: "_Request", is_same: Callable[[Entry, Json], bool], act: Callable[[HostedGame, Caller], Outcome]
    ) -> Outcome:
        # Most commands find their game in the cache, and then the append is the only call to Redis. Any no is
        # checked against a fresh read.
        if (guess := self._hosted_games.guess(request.game_id)) and request.was_decided_on(guess.position):
            with suppress(Refusal, IllegalCommand, Overtaken):
                return act(guess, guess.record.identify(request.token))
        for _ in range(ATTEMPTS):
            hosted = self._hosted_games.read(request.game_id)
            caller = hosted.record.identify(request.token)
            if not request.was_decided_on(hosted.position):
                return self._first_answer(request, hosted, caller, is_same)
            with suppress(Overtaken):
                return act(hosted, caller)
        raise busy()

    def _first_answer(
        self, request: "_Request", hosted: HostedGame, caller: Caller, is_same: Callable[[Entry, Json], bool]
    ) -> Outcome:
        """What a retry was told the first time. Raises Refusal if the request is no retry, but stale."""
        head = hosted.position
        match self._log.entries(hosted.id, request.version, 2):
            case [base, entry] if request.was_decided_on(base):
                body = entry.body()
                if body["by"] == caller.by and caller.acts_for(body["player"]) and is_same(entry, body):
                    self._database.confirm("log", hosted.id, entry.version, entry.stamp)
                    position = self._log.position(hosted.id, entry, head)
                    return Outcome(replace(hosted, position=position), caller, body["events"], is_retry=True)
        # Just after a failover the head may come from a deposed primary, and then it is no ground for a refusal.
        self._database.confirm("log", hosted.id, head.version, head.stamp)
        raise stale(head.version, head.stamp)

    def _append(
        self, hosted: HostedGame, entry: Entry, position: Position, record: Record, caller: Caller
    ) -> HostedGame:
        head = hosted.position
        record_version, new_record = (
            (hosted.record_version, b"") if record is hosted.record else (new_stamp(), record.to_json())
        )
        needs_move = record.moves_for(position.game.player)
        stamp, parent, data = entry.to_stream()
        append = Append(
            game_id=hosted.id,
            version=head.version,
            stamp=head.stamp,
            record_version=hosted.record_version,
            new_stamp=stamp,
            parent=parent,
            data=data,
            new_record=new_record,
            new_record_version=record_version,
            needs_move=needs_move,
        )
        outcome = self._database.run(append)
        if outcome is Appended.OVERTAKEN:
            raise Overtaken
        if outcome is Appended.NEEDS_FOLD:
            self._notify(Work("games", hosted.id))
        if needs_move and caller.by not in ("bot", "order"):  # a worker that moves goes on by itself
            self._notify(Work("bots", hosted.id))
        self._database.confirm("log", hosted.id, entry.version, entry.stamp)
        hosted = HostedGame(hosted.id, record, record_version, position)
        self._hosted_games.remember(hosted)
        return hosted


@dataclass(frozen=True, slots=True)
class _Request:
    game_id: str
    token: str | None
    version: int
    stamp: str | None

    def was_decided_on(self, at: Position | Entry) -> bool:
        return at.version == self.version and self.stamp in (None, at.stamp)
