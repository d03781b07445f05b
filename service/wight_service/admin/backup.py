"""Backups of each game's log and record, and of each person, lobby, webhook and batch. All else is rebuilt.

A backup is gzipped JSON Lines: a header, then a line for each of those things. It names no key and no
partition, so it moves games between a single server and a Cluster, or to another number of partitions. An archived
game is written whole like any other, so a backup needs nothing else.
"""

import gzip
import re
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO, ClassVar, TypeVar

import orjson

from wight_engine.types import Json
from wight_service.admin.backup_people import LobbyLine, PersonLine, lobby_lines, person_lines
from wight_service.admin.backup_webhooks import WebhookLine, webhook_lines
from wight_service.admin.scan import stored_ids
from wight_service.errors import Unavailable
from wight_service.model.stamps import new_stamp, now_ms
from wight_service.service import Service
from wight_service.store.archive.copies import Extra, extras_from_json, extras_to_json
from wight_service.store.batches.scripts import CopyBatch, RestoreBatch
from wight_service.store.games.scripts import RestoreGame
from wight_service.store.keys import ID_PATTERN, digest, new_id
from wight_service.store.log.codec import FORMAT
from wight_service.store.log.entries import StoredEntry
from wight_service.store.log.scripts import CopyGame, entry_row
from wight_service.store.server.outages import Unusable

T = TypeVar("T")

# Holds a backup's id from the first write of its restore to the last.
RESTORING = "wight:restoring"
HALF_RESTORED = (
    "The store is only partly restored. If the restore was cut off, run `wight admin restore` again with the same file."
)
LONGEST_LINE = 256 * 1024 * 1024
UNREADABLE = (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError, AttributeError)


class CannotRestore(Exception):
    """Nothing was written. The message says why."""


def back_up(service: Service, file: IO[bytes], report: Callable[[str, str], None]) -> Counter[str]:
    """Writes a backup while the service runs, and counts its lines by kind.

    Each game is as it stood at one instant, and holds every command that was accepted before the backup began.
    A game that has lost its object, its record or entries is passed to `report`, with the reason, and what is left of
    it in Redis is written. Raises ArchiveAway, or Unusable for a store that is half restored.
    """
    service.database.probe()
    if service.database.client.exists(RESTORING):
        raise Unusable(HALF_RESTORED)
    counts: Counter[str] = Counter()
    packed = gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=1)
    packed.write(orjson.dumps({"backup": new_id(), "format": FORMAT, "at": now_ms()}) + b"\n")
    for line in _lines(service, report):
        packed.write(orjson.dumps(line) + b"\n")
        counts[line["kind"]] += 1
    # gzip ends a file neatly even after an error, so only this line shows that it is complete.
    packed.write(orjson.dumps({"kind": "end"}) + b"\n")
    packed.close()
    return counts


def restore(service: Service, file: IO[bytes]) -> Counter[str]:
    """Checks the whole of a seekable file, and then writes it to an empty store. Raises CannotRestore.

    The store serves nobody until that is done. A restore that was cut off may be run again with the same file.
    """
    database, client, backup_id = service.database, service.database.client, read_header(file)["backup"].encode()
    is_empty = not stored_ids(database, "game", "log", "batch", "person", "lobby", "webhook")
    if not is_empty and (begun := client.get(RESTORING)) != backup_id:
        what = "holds part of another backup, whose restore was cut off" if begun else "is not empty"
        raise CannotRestore(f"The store {what}. A backup goes only into an empty one, so nothing is overwritten.")
    counts: Counter[str] = Counter()
    with database.closed(HALF_RESTORED):
        client.set(RESTORING, backup_id)
        if (fault := _fault(file)) and not is_empty:
            raise fault  # and the store stays closed
        for each in () if fault else read_lines(file, _parse):
            each.write(service)
            counts[each.kind] += 1
        service.deadlines.forget_uptime()
    client.delete(RESTORING)  # last, since without it a closed store could not be finished
    if fault:
        raise fault
    return counts


def read_header(file: IO[bytes]) -> Json:
    """Raises CannotRestore unless the file begins as a backup that this release can read."""
    file.seek(0)
    try:
        header: Json = orjson.loads(gzip.GzipFile(fileobj=file, mode="rb").readline(1024))
        _check_id(header["backup"])
        if header["format"] > FORMAT:
            raise CannotRestore(f"The backup is of storage format {header['format']}, which needs a later release.")
    except UNREADABLE as error:
        raise CannotRestore("The file is not a backup of wight.") from error
    return header


def read_lines(file: IO[bytes], parse: Callable[[Json], T]) -> Iterator[T]:
    """The lines after the header. Raises CannotRestore where the file is damaged."""
    file.seek(0)
    unpacked, number = gzip.GzipFile(fileobj=file, mode="rb"), 1
    try:
        unpacked.readline(1024)
        while True:
            number += 1
            if (line := orjson.loads(unpacked.readline(LONGEST_LINE)))["kind"] == "end":
                break
            yield parse(line)
        if unpacked.read(1):  # reading to the end also checks the checksum
            raise ValueError("more follows the end")
    except Unavailable as error:
        raise CannotRestore(error.message) from error
    except UNREADABLE as error:
        raise CannotRestore(f"The file is cut short or damaged, at line {number:,}.") from error


@dataclass(frozen=True)
class _Game:
    kind: ClassVar[str] = "game"
    id: str
    record: bytes
    entries: list[StoredEntry]
    extras: list[Extra]
    archived: bool

    def write(self, service: Service) -> None:
        """An archived game goes straight on to the archive, if there is one: Redis may have no room for them all."""
        restore = RestoreGame(
            game_id=self.id,
            record=self.record,
            record_version=new_stamp(),
            entries=list(map(entry_row, self.entries)),
            extras=self.extras,
            needs_move=not self.archived,
        )
        service.database.run(restore)
        if self.archived and service.settings.archive_url:
            try:
                service.folds.fold(self.id)
                service.archiver.archive(self.id)
            except Unavailable as error:
                if error.code != "damaged_game":  # which stays in Redis, where `verify` finds it
                    raise


@dataclass(frozen=True)
class _Batch:
    kind: ClassVar[str] = "batch"
    id: str
    owner: str | None
    fields: dict[str, str]
    results: dict[int, bytes]

    def write(self, service: Service) -> None:
        restore = RestoreBatch(
            batch_id=self.id,
            owner_digest=digest(self.owner),
            lifetime_ms=service.settings.batch_ttl_seconds * 1000,
            fields=list(self.fields.items()),
            results=list(self.results.items()),
        )
        service.database.run(restore)


_Line = _Game | _Batch | PersonLine | LobbyLine | WebhookLine


def _game_lines(service: Service, game_id: str, report: Callable[[str, str], None]) -> Iterator[Json]:
    """No line, if the game was deleted meanwhile."""
    was_archived = service.archive.stub(game_id)
    if game := service.archive.read(CopyGame(game_id=game_id)):
        if not game.record or not game.entries or game.entries[-1].version != len(game.entries) - 1:
            report(game_id, "Its record, or some of its log, is missing.")
        entries = [(each.version, each.stamp, each.parent, b64encode(each.data).decode()) for each in game.entries]
        record = game.record.decode(errors="replace")
        line: Json = {"kind": "game", "id": game_id, "record": record, "entries": entries}
        if game.extras:
            line["extras"] = extras_to_json(game.extras)
        if was_archived and was_archived == service.archive.stub(game_id):
            line["archived"] = True
        yield line


def _lines(service: Service, report: Callable[[str, str], None]) -> Iterator[Json]:
    database = service.database
    yield from lobby_lines(service)  # before the games, so that a lobby that has started has its game
    for game_id in stored_ids(database, "game", "log"):
        try:
            yield from _game_lines(service, game_id, report)
        except Unavailable as error:
            if error.code != "damaged_game":
                raise
            report(game_id, error.message)
    yield from person_lines(service)  # after the games, so that those have no holder whom the backup lacks
    yield from webhook_lines(service)  # after the people, so that none is of a person who was deleted before
    for batch_id in stored_ids(database, "batch"):
        if batch := database.run(CopyBatch(batch_id=batch_id)):
            yield {
                "kind": "batch",
                "id": batch_id,
                "fields": {name.decode(): value.decode() for name, value in batch.fields.items()},
                "results": {chunk.decode(): b64encode(lines).decode() for chunk, lines in batch.results.items()},
            }


def _fault(file: IO[bytes]) -> CannotRestore | None:
    try:
        for _ in read_lines(file, _parse):
            pass
    except CannotRestore as error:
        return error
    return None


def _parse(line: Json) -> _Line:
    _check_id(line["id"])
    if line["kind"] in ("person", "lobby"):
        return PersonLine.parse(line) if line["kind"] == "person" else LobbyLine.parse(line)
    if line["kind"] == "webhook":
        return WebhookLine.parse(line)
    if line["kind"] == "batch":
        results = {int(chunk): b64decode(lines) for chunk, lines in line["results"].items()}
        return _Batch(line["id"], orjson.loads(line["fields"]["fixed"])["owner"], line["fields"], results)
    entries = [StoredEntry(version, stamp, parent, b64decode(data)) for version, stamp, parent, data in line["entries"]]
    extras = extras_from_json(line.get("extras", ()))
    return _Game(line["id"], line["record"].encode(), entries, extras, bool(line.get("archived")))


def _check_id(text: str) -> None:
    if not re.fullmatch(ID_PATTERN, text):
        raise ValueError("not an id")
