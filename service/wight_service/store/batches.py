"""Batches of bot games, played in chunks. Chunks are stored by number, so one played twice counts once."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from wight_engine.types import Json
from wight_service.errors import Refusal, no_such
from wight_service.outbox.flags import Flag, Notify
from wight_service.store.database import Database
from wight_service.store.idempotency import Idempotency, script_arguments
from wight_service.store.keys import beside, channel, digest, new_id
from wight_service.store.memory import Memory

MAX_CHUNK_GAMES = 8
CHUNKS_READ_AT_ONCE = 64
SUMMARY = "summary"


@dataclass(frozen=True)
class BatchRecord:
    """`plan` is what `wight.Batch` takes."""

    id: str
    owner: str | None
    plan: Json
    revision: int
    chunk_games: int
    status: str
    done: int
    expires_at: int
    summary: Json | None

    @property
    def is_open(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def chunks(self) -> int:
        return len(range(0, self.plan["games"], self.chunk_games))

    def indexes(self, chunk: int) -> range:
        """The games of one chunk."""
        games = range(self.plan["first"], self.plan["first"] + self.plan["games"])
        return games[chunk * self.chunk_games : (chunk + 1) * self.chunk_games]


class Batches:
    def __init__(self, database: Database, memory: Memory, notify: Notify) -> None:
        self._database, self._memory, self._notify = database, memory, notify

    def create(
        self, plan: Json, revision: int, owner: str | None = None, idempotency: Idempotency | None = None
    ) -> BatchRecord:
        """Flags the first chunks; each that ends flags one more. Raises Refusal or Unavailable."""
        # An owner's batches share a partition, so that one script can count them.
        batch_id, settings = beside(digest(owner), new_id()), self._database.settings
        if idempotency and (first_id := idempotency.recall(self._database, batch_id)):
            return self._confirmed(first_id)
        self._memory.require_room(batch_id)
        chunk_games = max(1, min(MAX_CHUNK_GAMES, plan["games"] // settings.batch_window))
        chunks = len(range(0, plan["games"], chunk_games))
        fixed = orjson.dumps({"owner": owner, "plan": plan, "revision": revision, "chunk_games": chunk_games})
        key, *remembered = script_arguments(idempotency, self._database.partition(batch_id))
        limits = settings.batch_window, settings.max_open_batches
        names = self._run("create_batch", batch_id, owner, fixed, chunks, *limits, *remembered, more_keys=(key,))
        if names == b"repeat":
            return self.create(plan, revision, owner, idempotency)  # a twin request won, and is recalled
        if names == b"too many":
            message = f"You already have {settings.max_open_batches} batches queued or running."
            raise Refusal("too_many_batches", message, retry_after=30)
        self._queue(names)
        return self._confirmed(batch_id)

    def read(self, batch_id: str) -> BatchRecord:
        """Raises Refusal if there is no such batch, or it has expired."""
        stored = self._database.client.hgetall(self._database.partition(batch_id).key("batch", batch_id))
        if not stored:
            raise no_such("batch")
        return BatchRecord(
            batch_id,
            **orjson.loads(stored[b"fixed"]),
            status=stored[b"status"].decode(),
            done=int(stored[b"done"]),
            expires_at=int(stored[b"expires_at"]),
            summary=orjson.loads(stored.get(b"summary", b"null")),
        )

    def results(self, batch: BatchRecord, after: int = -1) -> Iterator[bytes]:
        """The lines of the games past index `after`, in order, as far as the first that is not ready."""
        key = self._database.partition(batch.id).key("results", batch.id)
        first, skipped = divmod(max(0, after + 1 - batch.plan["first"]), batch.chunk_games)
        for start in range(first, batch.chunks, CHUNKS_READ_AT_ONCE):
            for packed in self._database.client.hmget(key, list(range(start, start + CHUNKS_READ_AT_ONCE))):
                if packed is None:
                    return
                yield from zlib.decompress(packed).splitlines(keepends=True)[skipped:]
                skipped = 0

    def start(self, batch: BatchRecord) -> None:
        if batch.status == "queued":
            self._run("start_batch", batch.id, batch.owner)

    def add_chunk(self, batch: BatchRecord, chunk: int, lines: list[Json]) -> None:
        """Stores a chunk's results, and flags the next chunk or, after the last, the summary."""
        packed = zlib.compress(b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in lines))
        self._queue(self._run("add_chunk", batch.id, batch.owner, chunk, packed, len(lines)))

    def cancel(self, batch: BatchRecord) -> BatchRecord:
        """Stops an open batch. The results so far stay, and get their summary."""
        self._queue(self._run("cancel_batch", batch.id, batch.owner))
        return self._confirmed(batch.id)

    def finish(self, batch: BatchRecord, summary: Json) -> None:
        self._run("finish_batch", batch.id, batch.owner, orjson.dumps(summary))

    def _confirmed(self, batch_id: str) -> BatchRecord:
        batch = self.read(batch_id)
        self._database.confirm("batch", batch_id)
        return batch

    def _run(
        self, script: str, batch_id: str, owner: str | None, *args: object, more_keys: tuple[str, ...] = ()
    ) -> Any:
        partition, lifetime = self._database.partition(batch_id), self._database.settings.batch_ttl_seconds * 1000
        own = partition.key("batch", batch_id), partition.key("results", batch_id)
        keys = (*own, partition.key("open-batches", digest(owner)), *partition.flags("batches"), *more_keys)
        return self._database.run(script, keys, batch_id, lifetime, channel(batch_id), *args)

    def _queue(self, names: list[bytes]) -> None:
        for name in names:
            self._notify(Flag("batches", name.decode()))
