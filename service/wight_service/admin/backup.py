"""Backups of each game, person, lobby, rated result, webhook and batch. All else is rebuilt.

A backup is gzipped JSON Lines: a header, then a line for each of those things. It names no key and no
partition, so it moves games between a single server and a Cluster, or to another number of partitions. An archived
game is written whole like any other, so a backup needs nothing else.
"""

import gzip
import re
import zlib
from base64 import b64decode, b64encode
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import count, groupby
from typing import IO, ClassVar, TypeVar

import orjson

from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.admin import ratings
from wight_service.admin.backup_games import GameLine, game_line, write_games
from wight_service.admin.backup_people import LobbyLine, PersonLine, lobby_lines, person_lines
from wight_service.admin.backup_ratings import RatedLine, rated_lines
from wight_service.admin.backup_webhooks import WebhookLine, webhook_lines
from wight_service.admin.processes import in_chunks
from wight_service.admin.scan import stored_ids
from wight_service.errors import Unavailable
from wight_service.model.stamps import now_ms
from wight_service.service import Service
from wight_service.store.batches.scripts import CopyBatch, RestoreBatch
from wight_service.store.keys import ID_PATTERN, Key, digest, new_id
from wight_service.store.server.outages import Unusable

T = TypeVar("T")
_Numbered = tuple[int, bytes]

BACKUP_FORMAT = 2
# How a game's line starts, and the last line.
GAME, END = b'{"kind":"game"', b'{"kind":"end"}'
# Holds a backup's id from the first write of its restore to the last.
RESTORING = "wight:restoring"
HALF_RESTORED = say(
    "The store is only partly restored. If the restore was cut off, run `wight admin restore` again with the same file."
)
LONGEST_LINE = 256 * 1024 * 1024
UNREADABLE = (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError, AttributeError)


class CannotRestore(Exception):
    """Nothing was written. The message says why."""


def back_up(service: Service, file: IO[bytes], report: Callable[[str, str], None], jobs: int = 1) -> Counter[str]:
    """Writes a backup while the service runs, and counts its lines by kind.

    Each game is as it stood at one instant, and holds every command that was accepted before the backup began.
    A game that has lost its object, its record or entries is passed to `report`, with the reason, and what is left of
    it in Redis is written. Raises ArchiveAway, or Unusable for a store that is half restored.
    """
    service.database.probe()
    if service.database.client.exists(RESTORING):
        raise Unusable(HALF_RESTORED)
    _write(file, [{"backup": new_id(), "format": BACKUP_FORMAT, "at": now_ms()}])
    counts = _write(file, rated_lines(service, report))  # before the games, so that those which it has are over
    counts += _write(file, lobby_lines(service))  # before the games, so that a lobby that has started has its game
    for member, games, damaged in in_chunks(service, _pack_games, stored_ids(service.database, "game", "log"), jobs):
        file.write(member)
        counts += games
        for game_id, why in damaged.items():
            report(game_id, why)
    counts += _write(file, _lines_after_games(service))
    # gzip ends a file neatly even after an error, so only this line shows that it is complete.
    _write(file, [{"kind": "end"}])
    return counts


def restore(service: Service, file: IO[bytes], jobs: int = 1) -> Counter[str]:
    """Checks the whole of a seekable file, and then writes it to an empty store. Raises CannotRestore.

    The store serves nobody until that is done. A restore that was cut off may be run again with the same file.
    """
    database, client, backup_id = service.database, service.database.client, read_header(file)["backup"].encode()
    is_empty = not stored_ids(database, "game", "log", "batch", "person", "lobby", "webhook")
    is_empty = is_empty and not client.exists(database.partitions[0].name(Key.rated_order))  # it may be closed
    if not is_empty and (begun := client.get(RESTORING)) != backup_id:
        what = "holds part of another backup, whose restore was cut off" if begun else "is not empty"
        raise CannotRestore(f"The store {what}. A backup goes only into an empty one, so nothing is overwritten.")
    with database.closed(HALF_RESTORED):
        client.set(RESTORING, backup_id)
        if (fault := _fault(service, file, jobs)) and not is_empty:
            raise fault  # and the store stays closed
        counts = Counter[str]() if fault else _write_to_store(service, file, jobs)
        ratings.rebuild(service)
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
        if header["format"] > BACKUP_FORMAT:
            raise CannotRestore(f"The backup is of format {header['format']}, which needs a later release.")
    except UNREADABLE as error:
        raise CannotRestore("The file is not a backup of wight.") from error
    return header


def read_lines(file: IO[bytes], parse: Callable[[Json], T]) -> Iterator[T]:
    """The lines after the header. Raises CannotRestore where the file is damaged."""
    for number, text in _numbered(file):
        with _reading(number):
            parsed = parse(orjson.loads(text))
        yield parsed


def _numbered(file: IO[bytes]) -> Iterator[_Numbered]:
    file.seek(0)
    unpacked = gzip.GzipFile(fileobj=file, mode="rb")
    for number in count(1):
        with _reading(number):
            if not (text := unpacked.readline(LONGEST_LINE)):
                raise EOFError
            if text.rstrip() == END:
                if unpacked.read(1):  # reading to the end also checks the checksum
                    raise ValueError("more follows the end")
                return
        if number > 1:
            yield number, text


@contextmanager
def _reading(number: int) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise CannotRestore(error.message) from error
    except UNREADABLE as error:
        raise CannotRestore(f"The file is cut short or damaged, at line {number:,}.") from error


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


_Line = GameLine | _Batch | PersonLine | LobbyLine | WebhookLine | RatedLine


def _write(file: IO[bytes], lines: Iterable[Json]) -> Counter[str]:
    """Adds a member to a gzip file, which is read as the sum of its members."""
    counts: Counter[str] = Counter()
    with gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=1) as packed:
        for line in lines:
            packed.write(orjson.dumps(line) + b"\n")
            counts.update([line["kind"]] if "id" in line else [])
    return counts


def _pack_games(service: Service, game_ids: list[str]) -> tuple[bytes, Counter[str], dict[str, str]]:
    member, damaged = BytesIO(), dict[str, str]()
    counts = _write(member, filter(None, (game_line(service, each, damaged.__setitem__) for each in game_ids)))
    return member.getvalue(), counts, damaged


def _lines_after_games(service: Service) -> Iterator[Json]:
    database = service.database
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


def _fault(service: Service, file: IO[bytes], jobs: int) -> CannotRestore | None:
    try:
        deque(in_chunks(service, _check, _numbered(file), jobs), maxlen=0)
    except CannotRestore as error:
        return error
    return None


def _check(service: Service, lines: list[_Numbered]) -> None:
    for number, text in lines:
        with _reading(number):
            _parse(orjson.loads(text))


def _write_to_store(service: Service, file: IO[bytes], jobs: int) -> Counter[str]:
    """Games need no order among themselves. All else is written as it comes."""
    counts: Counter[str] = Counter()
    for are_games, lines in groupby(_numbered(file), lambda line: line[1].startswith(GAME)):
        counts = sum(in_chunks(service, _store, lines, jobs if are_games else 1), counts)
    return counts


def _store(service: Service, lines: list[_Numbered]) -> Counter[str]:
    parsed = [_parse(orjson.loads(text)) for _, text in lines]
    if games := [each for each in parsed if isinstance(each, GameLine)]:
        write_games(service, games)
    for each in parsed:
        if not isinstance(each, GameLine):
            each.write(service)
    return Counter(each.kind for each in parsed)


def _parse(line: Json) -> _Line:
    _check_id(line["id"])
    if line["kind"] in ("person", "lobby"):
        return PersonLine.parse(line) if line["kind"] == "person" else LobbyLine.parse(line)
    if line["kind"] == "webhook":
        return WebhookLine.parse(line)
    if line["kind"] == "rated":
        return RatedLine.parse(line)
    if line["kind"] == "batch":
        results = {int(chunk): b64decode(lines) for chunk, lines in line["results"].items()}
        return _Batch(line["id"], orjson.loads(line["fields"]["fixed"])["owner"], line["fields"], results)
    return GameLine.parse(line)


def _check_id(text: str) -> None:
    if not re.fullmatch(ID_PATTERN, text):
        raise ValueError("not an id")
