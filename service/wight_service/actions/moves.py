"""Commands and rewinds: the one way into a log, for people, bots and standing orders alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from prometheus_client import Counter

from wight_engine import IllegalCommand
from wight_engine.types import Command, Event
from wight_engine.wording import say
from wight_service import metrics
from wight_service.errors import Overtaken, Refusal, busy, stale
from wight_service.model import permissions, undo
from wight_service.model.callers import ALL_PLAYERS, HOST, By, Caller, Role
from wight_service.model.credentials import Credentials
from wight_service.model.entries import Entry
from wight_service.model.hosted_game import HostedGame
from wight_service.model.positions import Position
from wight_service.service import Service
from wight_service.store.games.games import ATTEMPTS
from wight_service.store.log.entries import StoredEntry


class Outcome(NamedTuple):
    """The game just after the entry. `is_retry` says that an earlier request had made it, and `role` who asked."""

    hosted: HostedGame
    events: list[Event]
    is_retry: bool = False
    role: Role | None = None

    def told_to(self, role: Role) -> "Outcome":
        return Outcome(self.hosted, self.events, self.is_retry, role)


class _Request(NamedTuple):
    """`act` makes the entry, and `asks_for` recognises it if an earlier request has made it."""

    credentials: Credentials
    game_id: str
    version: int
    stamp: str | None
    act: Callable[[HostedGame, Role], Outcome]
    asks_for: Callable[[Entry], bool]

    def was_decided_on(self, at: Position | StoredEntry) -> bool:
        return at.version == self.version and self.stamp in (None, at.stamp)


def submit(
    service: Service,
    credentials: Credentials,
    game_id: str,
    version: int,
    command: Command,
    stamp: str | None = None,
    as_host: bool = False,
    display_names: bool = False,
) -> Outcome:
    """Plays a command that was decided on `version`. Checks token, retry, version, turn and rules, in that order.

    A host who holds a seat moves for another only `as_host`. A refusal may call the players by their
    `display_names`.
    Raises Refusal or IllegalCommand, and then nothing changed; or Unavailable, and then it may have.
    """

    def asks_for(entry: Entry) -> bool:
        return entry.body["kind"] == "command" and entry.body["command"] == command

    def act(hosted: HostedGame, role: Role) -> Outcome:
        caller = HOST if as_host and role.is_host else role.caller(hosted.position.game.player)
        try:
            return play(service, hosted, caller, command)
        except (Refusal, IllegalCommand) as refusal:
            if display_names and (isinstance(refusal, IllegalCommand) or refusal.code == "not_your_turn"):
                hosted.refuse_by_display_names(caller, command)
            raise

    return _carry_out(service, _Request(credentials, game_id, version, stamp, act, asks_for))


def rewind(
    service: Service, credentials: Credentials, game_id: str, version: int, to: int, stamp: str | None = None
) -> Outcome:
    """Adds an entry whose position is that of version `to`. Checks and raises as `submit` does."""

    def asks_for(entry: Entry) -> bool:
        return entry.body["kind"] == "rewind" and entry.parent == to

    act = partial(_rewind, service, to=to)
    return _carry_out(service, _Request(credentials, game_id, version, stamp, act, asks_for))


def rewind_as_agreed(service: Service, hosted: HostedGame, to: int) -> HostedGame:
    """For a proposal that all have agreed to. Raises Overtaken, if the log or the record has changed since."""
    is_undo = undo.check(partial(service.log.ancestry, hosted.id), ALL_PLAYERS, hosted, to)
    return _go_back(service, hosted, ALL_PLAYERS, to, is_undo)


def play(service: Service, hosted: HostedGame, caller: Caller, command: Command) -> Outcome:
    """Plays a command in the game as it was read. Also raises Overtaken, if its log or record has changed since."""
    hosted.require_open(service.settings.max_entries)
    move = hosted.play(caller, command, service.deadlines.lost_since(hosted.waiting_since))
    if move.after.is_at_stake and move.entry.version + 2 >= service.settings.max_entries:
        move = move._replace(after=move.after.with_record(move.after.ended()))  # or a full log would leave no result
    service.games.append(hosted, move)
    _commands_by(caller.by).inc()
    return Outcome(move.after, move.entry.body["events"])


@cache
def _commands_by(by: By) -> Counter:
    return metrics.COMMANDS.labels(by)


def _rewind(service: Service, hosted: HostedGame, role: Role, to: int) -> Outcome:
    hosted.require_open(service.settings.max_entries, to_rewind=True)
    log = service.log
    caller, is_undo = undo.rewinder(partial(log.ancestry, hosted.id), role, hosted, to, service.deadlines.uptime)
    is_half_full = 2 * hosted.position.version >= service.settings.max_entries
    if is_half_full and caller != HOST and undo.opponents(hosted, role.players):  # or one player could fill the log
        raise undo.forbidden(hosted, say("This game's log is half full."))
    return Outcome(_go_back(service, hosted, caller, to, is_undo), [])


def _go_back(service: Service, hosted: HostedGame, caller: Caller, to: int, is_undo: bool) -> HostedGame:
    lost_ms = service.deadlines.lost_since(hosted.waiting_since)
    service.games.append(hosted, move := hosted.rewind(caller, service.log.past(hosted.id, to), is_undo, lost_ms))
    return move.after


def _carry_out(service: Service, request: _Request) -> Outcome:
    # Most commands find their game in the cache, and then the append is the only call to Redis. The cache may be
    # out of date, so a refusal counts only when a fresh read leads to it too.
    if (guess := service.hosted_games.guess(request.game_id)) and request.was_decided_on(guess.position):
        with suppress(Refusal, IllegalCommand, Overtaken):
            role = permissions.identify(guess.record, request.credentials)
            return request.act(guess, role).told_to(role)
    for _ in range(ATTEMPTS):
        hosted = service.hosted_games.read(request.game_id)
        role = permissions.identify(hosted.record, request.credentials)
        if not request.was_decided_on(hosted.position):
            return _first_answer(service, request, hosted, role)
        with suppress(Overtaken):
            return request.act(hosted, role).told_to(role)
    raise busy()


def _first_answer(service: Service, request: _Request, hosted: HostedGame, role: Role) -> Outcome:
    """What a retry was told the first time. Raises Refusal if the request is no retry, but stale."""
    head = hosted.position
    match service.log.entries(hosted.id, request.version, 2):
        case [base, stored] if request.was_decided_on(base):
            entry = stored.unpacked()
            if any(map(entry.was_made_by, role.callers())) and request.asks_for(entry):
                service.log.confirm(hosted.id, entry.version, entry.stamp)
                position = service.log.position(hosted.id, stored, head)
                return Outcome(replace(hosted, position=position), entry.body["events"], is_retry=True, role=role)
    # Just after a failover the head may come from a deposed primary, and then it is no ground for a refusal.
    service.log.confirm(hosted.id, head.version, head.stamp)
    raise stale(head.version, head.stamp)
