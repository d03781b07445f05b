"""Reading, listing, changing, ending and deleting games."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple, TypedDict

from wight.types import Deadline, GameStatus
from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.actions import access, advice, bots, metadata
from wight_service.errors import Refusal, Unavailable
from wight_service.model import permissions
from wight_service.model.callers import Role
from wight_service.model.credentials import Credentials
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.model.waiters import IN_PROCESS, Waiter
from wight_service.service import Service
from wight_service.store.listing.listing import EVERYONE, Page
from wight_service.store.server.outages import REDIS_ERRORS


class Reading(NamedTuple):
    """A game, and who reads it: None for a spectator."""

    hosted: HostedGame
    role: Role | None


class GameChange(TypedDict, total=False):
    status: Literal["abandoned", "finished"]
    name: str | None
    metadata: Json | None
    deadline: Deadline | None


def read(
    service: Service, credentials: Credentials, game_id: str, version: int | None = None, stamp: str | None = None
) -> Reading:
    """The game now or at `version`. Whoever knows its id may read it, but a wrong token is refused.

    In a game with a deadline, reading it as it is now opens the reader's seats. A host checks a link at version 0.
    """
    hosted = service.hosted_games.read(game_id, version, stamp)
    role = permissions.reader(hosted.record, credentials)
    if version is None and _opens_a_seat(hosted, role):
        with suppress(Unavailable, *REDIS_ERRORS):  # a store that takes no writes can still be read
            service.games.change(game_id, lambda latest: permissions.opened(latest.record, credentials))
        hosted = service.hosted_games.read(game_id, version, stamp)
    return Reading(hosted, role)


def _opens_a_seat(hosted: HostedGame, role: Role | None) -> bool:
    record = hosted.record
    return bool(role and record.clock and hosted.status == "active" and record.opened_by(role.players) is not record)


def wait(
    service: Service,
    credentials: Credentials,
    game_id: str,
    after: int | None,
    seconds: float,
    waiter: Waiter = IN_PROCESS,
    is_unseen: Callable[[HostedGame], bool] = lambda _: False,
) -> Reading:
    """The game once it is past version `after`, once a seat or its status changes, or when the time is up.

    It does not wait if `is_unseen` says that the caller lacks the game as it is now.
    """
    first, since = service.hosted_games.last_seen(game_id)
    is_quiet = seconds > 0 and service.changes.is_quiet_since(game_id, since)
    if not (first and is_quiet and _must_wait(credentials, first, after) and not is_unseen(first)):
        since = time.monotonic()
        first = (reading := read(service, credentials, game_id)).hosted
        if is_unseen(first):
            return reading
    known, seen = first.position.version if after is None else after, (first.status, first.record.public)

    def is_news(hosted: HostedGame) -> bool:
        return hosted.position.version > known or (hosted.status, hosted.record.public) != seen

    read_again = partial(access.read_signed_in, service, credentials, partial(service.hosted_games.read_again, first))
    latest = service.changes.wait(game_id, seconds, first, read_again, is_news, waiter, since)
    return Reading(latest, permissions.reader(latest.record, credentials))


def _must_wait(credentials: Credentials, cached: HostedGame, after: int | None) -> bool:
    """As after an answer. The wait ends with a read, so nothing is answered or refused from the cache."""
    try:
        role = permissions.reader(cached.record, credentials)
    except Refusal:
        return False
    return cached.position.version == after and not _opens_a_seat(cached, role)


def page(
    service: Service,
    credentials: Credentials,
    limit: int,
    status: GameStatus | None = None,
    to_act: str | None = None,
    cursor: str | None = None,
    player: str | None = None,
    updated_since: int = 0,
) -> Page:
    """Summaries of the games of the caller's API key, newest first, and the cursor of the next page."""
    owner = access.listing_owner(service, credentials)
    return service.listing.page(owner or EVERYONE, limit, status, to_act, cursor, player, updated_since)


def change(service: Service, credentials: Credentials, game_id: str, changes: GameChange) -> Reading:
    """For the host: sets the name, metadata or deadline, abandons the game, or ends it as the scores stand."""

    def edit(hosted: HostedGame) -> Record:
        permissions.require_host(record := hosted.record, credentials)
        if changes.get("status") == "finished" or "deadline" in changes:
            hosted.require_not_at_stake(
                say("An arbiter may abandon a rated game, but not end it or change its deadline.")
            )
        if "status" in changes:
            record = hosted.abandoned() if changes["status"] == "abandoned" else hosted.ended()
        if "deadline" in changes:
            bots.require_stand_in(changes["deadline"])
            record = record.with_deadline(changes["deadline"])
            advice.require_bots_allowed(service, record, record.clock and record.clock.stand_in)
        kept = metadata.checked(service.settings, changes["metadata"]) if "metadata" in changes else record.metadata
        return replace(record, name=changes.get("name", record.name), metadata=kept)

    # A rated game that a move has just finished may already be counted.
    at_head = "status" in changes and service.hosted_games.record(game_id).is_rated
    hosted = service.games.change(game_id, edit, at_head=at_head)
    # A move may have come between the read and the write. None can come any more, and the game ends after that one.
    if hosted.record.ended and service.hosted_games.read(game_id).position.version != hosted.record.ended_early_version:
        hosted = service.games.change(game_id, HostedGame.ended)
    return Reading(hosted, permissions.reader(hosted.record, credentials))


def delete(service: Service, credentials: Credentials, game_id: str) -> None:
    if not _is_host_of_archived(service, credentials, game_id):
        permissions.require_host(record := service.hosted_games.record(game_id), credentials)
        if record.is_rated:  # its fold may not have come yet
            service.ratings.count(service.hosted_games.read(game_id))
    service.games.delete(game_id)


def _is_host_of_archived(service: Service, credentials: Credentials, game_id: str) -> bool:
    """The stub and the listing know the host, who can therefore delete a game whose object is away or damaged."""
    if stub := service.archive.stub(game_id):
        with suppress(Refusal):
            permissions.require_host(stub.host_record(service.listing.host_of(game_id)), credentials)
            return True
    return False
