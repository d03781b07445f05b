"""Moving games into the archive, and removing the objects that no game needs. Any number may run at once."""

import logging
import random
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import compress

from wight_service import metrics
from wight_service.errors import ArchiveAway, Unavailable, unless_damaged
from wight_service.model.stamps import new_stamp
from wight_service.store.archive.access import KEPT_MS
from wight_service.store.archive.copies import GameCopy, encode_copy
from wight_service.store.archive.objects import Objects
from wight_service.store.archive.scripts import (
    BeginArchiving,
    BeginRestoring,
    FinishArchiving,
    FinishRestoring,
    ForgetObject,
    ListDue,
    NoteArchive,
    PostponeObject,
)
from wight_service.store.archive.stubs import Stub
from wight_service.store.games.records import decode_record
from wight_service.store.keys import ID_LENGTH, META, Key, Partition
from wight_service.store.server.connection import OUTAGES
from wight_service.store.server.database import Database
from wight_service.store.server.outages import REDIS_ERRORS

AT_ONCE = 20
# After so many, the archive is taken to be away until the next round.
FAILURES_IN_A_ROW = 5
SEARCHED_AT_ONCE = 500
SEARCH_EVERY_SECONDS = 3600
# An upload must be finished this soon, which is long before its object may be removed as unused.
UPLOAD_MS = KEPT_MS // 6

logger = logging.getLogger(__name__)


@dataclass
class _Search:
    cursor: int = 0
    has_found: bool = False
    not_before: float = 0


class Archiver:
    def __init__(self, database: Database, objects: Objects) -> None:
        self._database, self._objects, self._settings = database, objects, database.settings
        self._is_prepared = False
        self._searches: dict[Partition, _Search] = defaultdict(_Search)

    def archive_idle(self) -> int:
        """Archives some of the games that are due, and says how many."""
        idle_ms = self._settings.archive_after_seconds * 1000

        def due(partition: Partition) -> list[str]:
            listed = self._database.run(ListDue(index="resident", age_ms=idle_ms, limit=AT_ONCE), partition)
            return [*listed, *self._search(partition)]

        return self._work_through(due, lambda _, game_id: self.archive(game_id, idle_ms))

    def archive(self, game_id: str, idle_ms: int | None = None) -> bool:
        """False if the game has pending work, has changed within `idle_ms`, or changes meanwhile."""
        self._prepare()
        name = f"{game_id}-{new_stamp()}"
        retry_ms = 2 * self._settings.sweep_seconds * 1000
        copy = self._database.run(
            BeginArchiving(
                game_id=game_id, name=name, idle_ms=idle_ms, retry_ms=retry_ms, upload_ms=UPLOAD_MS, kept_ms=KEPT_MS
            )
        )
        if copy is None:
            return False
        stub = _stub(name, copy)
        self._database.confirm("log", game_id, stub.version, stub.stamp)
        self._objects.put(name, encode_copy(name, copy))
        finish = FinishArchiving(
            game_id=game_id,
            name=name,
            version=stub.version,
            stamp=stub.stamp,
            record_version=stub.record_version,
            extras=copy.extras,
            stub=stub.encode(),
        )
        if is_archived := self._database.run(finish):
            metrics.ARCHIVE_MOVES.labels("out").inc()
        return is_archived

    def restore(self, copies: Mapping[str, GameCopy]) -> dict[str, bool]:
        """Puts games from a backup into the archive, each with a fold pending.

        It says of each whether the store lacked it, and leaves out those that are damaged.
        """
        self._prepare()
        objects = {}
        for game_id, copy in copies.items():
            name = f"{game_id}-{new_stamp()}"
            with unless_damaged():
                objects[game_id] = _stub(name, copy), encode_copy(name, copy)
        begins = [
            BeginRestoring(game_id=game_id, name=stub.name, upload_ms=UPLOAD_MS, kept_ms=KEPT_MS)
            for game_id, (stub, _) in objects.items()
        ]
        are_new, finishes = self._database.run_each(begins), []
        for game_id, (stub, stored) in compress(objects.items(), are_new):
            self._objects.put(stub.name, stored)
            finishes.append(FinishRestoring(game_id=game_id, name=stub.name, stub=stub.encode()))
        if not all(self._database.run_each(finishes)):
            raise ArchiveAway("an upload took too long")
        return dict(zip(objects, are_new, strict=True))

    def remove_unused(self) -> int:
        """Removes some of the objects that are due, and says how many."""
        return self._work_through(
            partial(self._database.run, ListDue(index="unused", age_ms=0, limit=AT_ONCE)), self._remove
        )

    def remove_objects_of(self, deleted_game_id: str) -> None:
        """Does at once what the workers would do. Raises ArchiveAway."""
        partition = self._database.partition(deleted_game_id)
        for name in self._database.client.hkeys(partition.name(Key.unused_of_game, deleted_game_id)):
            self._remove(partition, name.decode())

    def _remove(self, partition: Partition, name: str) -> bool:
        self._database.run(PostponeObject(name=name.encode(errors="surrogateescape")), partition)
        # A replica that might take over must not have a stub that names the object.
        self._database.confirm("unused", name[:ID_LENGTH])
        self._objects.remove(name)
        self._database.run(ForgetObject(game_id=name[:ID_LENGTH], name=name))
        return True

    def _work_through(self, due: Callable[[Partition], list[str]], do: Callable[[Partition, str], bool]) -> int:
        """Counts what was done. Whatever is tried goes to the back of its list, so no failure can stay in the way."""
        done = failures = 0
        for partition in random.sample(self._database.partitions, len(self._database.partitions)):
            try:
                for name in due(partition):
                    try:
                        if do(partition, name):
                            done, failures = done + 1, 0
                    except ArchiveAway:  # which has been logged
                        if (failures := failures + 1) == FAILURES_IN_A_ROW:
                            return done
                    except OUTAGES:
                        raise
                    except Exception as error:  # whatever is wrong with this one
                        logger.warning("The archiver passes over a game: %r", error, extra={"game": name[:8]})
            except (*REDIS_ERRORS, Unavailable) as error:  # the other nodes of a Cluster go on
                logger.warning("Archiving failed: %s", error, extra={"partition": partition.number})
        return done

    def _prepare(self) -> None:
        """Only once in the life of a store. After that, an archive that looks new is the wrong one."""
        if not self._is_prepared and not self._database.client.hexists(META, "archive"):
            self._objects.prepare()
            self._database.run(NoteArchive(), self._database.partitions[0])
        self._is_prepared = True

    def _search(self, partition: Partition) -> list[str]:
        """Releases without an archive do not keep `resident`, so their games are found by a slow walk of them all."""
        search, client = self._searches[partition], self._database.client
        if time.monotonic() < search.not_before:
            return []
        search.cursor, touched = client.zscan(partition.name(Key.touched), search.cursor, count=SEARCHED_AT_ONCE)
        ids, logs = [game_id.decode() for game_id, _ in touched], client.pipeline(transaction=False)
        for game_id in ids:
            logs.exists(partition.name(Key.log, game_id))
        in_redis = compress(ids, logs.execute())
        found = [game_id for game_id in in_redis if client.zscore(partition.name(Key.resident), game_id) is None]
        search.has_found |= bool(found)
        if not search.cursor:
            # What it found may not have been due yet.
            soon = min(SEARCH_EVERY_SECONDS, self._settings.archive_after_seconds)
            pause = soon if search.has_found else SEARCH_EVERY_SECONDS
            self._searches[partition] = _Search(not_before=time.monotonic() + pause)
        return found


def _stub(name: str, copy: GameCopy) -> Stub:
    """Raises Unavailable for a record that a later release wrote."""
    record, head = decode_record(copy.record), copy.entries[-1]
    hosts = tuple(record.host_hashes)
    return Stub(name, head.version, head.stamp, copy.record_version, record.owner, record.idempotency, hosts)
