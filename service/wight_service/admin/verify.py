"""Checks a stored game by playing its log from the start, trusting no snapshot and no cache."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import orjson

from wight_engine import IllegalCommand
from wight_engine.types import Event
from wight_service.admin import ratings
from wight_service.admin.backup import HALF_RESTORED, RESTORING
from wight_service.admin.scan import stored_ids
from wight_service.errors import ArchiveAway, Unavailable
from wight_service.logs import describe
from wight_service.model.entries import Entry, damaged
from wight_service.model.hosted_game import HostedGame
from wight_service.model.positions import Position
from wight_service.service import Service
from wight_service.store.archive.copies import GameCopy
from wight_service.store.archive.scripts import RequireResident
from wight_service.store.games.records import decode_record
from wight_service.store.listing import listing
from wight_service.store.listing.scripts import ReadRow
from wight_service.store.log.entries import StoredEntry
from wight_service.store.log.scripts import CopyGame
from wight_service.store.log.snapshots import position_from


@dataclass(frozen=True)
class Finding:
    """`rebuildable` says that the log and the record are sound, and only a snapshot or the listing is wrong."""

    message: str
    rebuildable: bool = False


def verify(service: Service, game_id: str) -> list[Finding] | None:
    """What is wrong with a game, or None if there is no such game. It may be played on meanwhile.

    Raises ArchiveAway, which is no fault of the game.
    """
    try:
        copy = service.archive.read(CopyGame(game_id=game_id))
        return None if copy is None else list(_findings(service, game_id, copy))
    except ArchiveAway:
        raise
    except Unavailable as error:
        return [Finding(error.message)]
    except (ValueError, KeyError, TypeError) as error:
        return [Finding(f"Its record or its log cannot be read: {describe(error)}")]


def verify_restore(service: Service) -> Iterator[Finding]:
    """A restore by an earlier release left the store open when it was cut off."""
    if service.database.client.exists(RESTORING):
        yield Finding(HALF_RESTORED)


def verify_people_and_lobbies(service: Service) -> Iterator[Finding]:
    """Only the faults. A lobby's game, or a member, may rightly have been deleted."""
    for kind, find in (("person", service.people.find), ("lobby", service.lobbies.find)):
        for any_id in stored_ids(service.database, kind):
            try:
                find(any_id)
            except (Unavailable, ValueError, KeyError, TypeError, AttributeError) as error:
                yield Finding(f"The record of {kind} {any_id} cannot be read: {describe(error)}")


def verify_ratings(service: Service) -> Iterator[Finding]:
    try:
        for rated_id in ratings.wrong_ratings(service):
            yield Finding(f"The rating of {rated_id} is missing, or is not what their games give.", rebuildable=True)
    except (Unavailable, ValueError, KeyError, TypeError) as error:
        yield Finding(f"A rated game or a rating cannot be read: {describe(error)}")


def rebuild(service: Service, game_id: str) -> None:
    """Mends what is rebuildable. An archived game comes back only if the snapshots in its object are wrong."""
    service.folds.rebuild(game_id)
    if service.archive.stub(game_id) and any(finding.rebuildable for finding in verify(service, game_id) or ()):
        service.archive.write(RequireResident(game_id=game_id))
        service.folds.rebuild(game_id)


def _findings(service: Service, game_id: str, copy: GameCopy) -> Iterator[Finding]:
    if not copy.record or not copy.entries:
        yield Finding("It has a log but no record." if copy.entries else "It has a record but no log.")
        return
    record = decode_record(copy.record)
    # A snapshot that is unreadable, or of an entry no longer in the log, is ignored by every reader, and so here.
    snapshots = {int(each.split()[1]): each for each in copy.snapshots.values() if _has_version(each)}
    for entry, position in _replay(list(copy.entries)):
        stored = position_from(snapshots.get(entry.version, b""), entry)
        if stored and _facts(stored, record.timed) != _facts(position, record.timed):
            yield Finding(f"The snapshot of version {entry.version} differs from the log.", rebuildable=True)
    if tuple(seat.player for seat in record.seats) != tuple(position.game.players):
        yield Finding("Its record seats other players than its log.")
    row = ReadRow(game_id=game_id, version=position.version, stamp=position.stamp, record_version=copy.record_version)
    summary = service.database.run(row)
    if summary is not None and not listing.is_summary_of(summary, HostedGame(game_id, record, "", position)):
        yield Finding("Its row of the listing is missing or out of date, and no fold is due.", rebuildable=True)
    place = listing.place(record.created_at, game_id)
    for person_id in record.people if summary is not None else ():
        if not service.personal_games.has(person_id, place) and service.people.find(person_id):
            yield Finding(f"The list of person {person_id} lacks it, and no fold is due.", rebuildable=True)


def _replay(entries: list[StoredEntry]) -> Iterator[tuple[StoredEntry, Position]]:
    """Each entry with its position, which is good until the next. Raises Unavailable where the log is damaged."""
    returned_to = {entry.parent for entry in entries if entry.parent != entry.version - 1}
    kept: dict[int | None, Position] = {}
    for version, entry in enumerate(entries):
        if entry.version != version:
            raise damaged(version, "it is missing")
        if version == 0:
            position = Position.opening(entry.unpacked())
        elif entry.parent == version - 1:
            position = _step(position, entry.unpacked())
        elif entry.parent in kept:
            position = _step(_copied(kept[entry.parent]), entry.unpacked())
        else:
            raise damaged(version, "its parent is not an earlier entry")
        if version in returned_to:
            kept[version] = _copied(position)
        yield entry, position


def _step(position: Position, entry: Entry) -> Position:
    body = entry.body
    if body["kind"] == "command":
        if body["player"] != position.game.player:
            raise damaged(entry.version, "it is out of turn")
        try:
            events = position.game.apply(body["command"])
        except IllegalCommand as error:
            raise damaged(entry.version, error.message) from error
        if _effects(events) != _effects(body["events"]):
            raise damaged(entry.version, "its events are not those that its command causes")
    return position.followed_by(entry, position.game)


def _effects(events: list[Event]) -> list[object]:
    """Not the wording, which a release may change."""
    return [(event["type"], event.get("payments")) for event in events]


def _facts(position: Position, is_timed: bool) -> bytes:
    facts = position.at, position.last_decision and list(position.last_decision), position.redo and list(position.redo)
    newer = is_timed and (position.time_used, sorted(position.moved_for))
    return orjson.dumps([facts, newer, position.game.view()], option=orjson.OPT_SORT_KEYS)


def _copied(position: Position) -> Position:
    return replace(position, game=position.game.copy())


def _has_version(snapshot: bytes) -> bool:
    words = snapshot.split(maxsplit=3)
    return len(words) == 4 and words[1].isdigit()
