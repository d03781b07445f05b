"""Batches of bot games, played in chunks. Chunks are stored by number, so one played twice counts once."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypedDict

import orjson

from wight_engine.types import Json
from wight_service.errors import Refusal, no_such
from wight_service.outbox.pending import Notify, Work
from wight_service.store.database import Database
from wight_service.store.idempotency import KEPT_SECONDS, NO_KEY, Idempotency
from wight_service.store.keys import digest, in_partition_of, new_id
from wight_service.store.memory import Memory
from wight_service.store.scripts.batches import AddChunk, CancelBatch, CreateBatch, FinishBatch, NotCreated, StartBatch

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


class _About(TypedDict):
    batch_id: str
    owner_digest: str
    lifetime_ms: int


class Batches:
    def __init__(self, database: Database, memory: Memory, notify: Notify) -> None:
        self._database, self._memory, self._notify = database, memory, notify

    def create(
        self, plan: Json, revision: int, owner: str | None = None, idempotency: Idempotency | None = None
    ) -> BatchRecord:
        """Makes the first chunks pending, and each that ends adds one more. Raises Refusal or Unavailable."""
        # An owner's batches share a partition, so that one script can count them.
        batch_id, settings = in_partition_of(digest(owner), new_id()), self._database.settings
        if idempotency and (first_id := idempotency.recall(self._database, batch_id)):
            return self._confirmed(first_id)
        self._memory.require_room(batch_id)
        chunk_games = max(1, min(MAX_CHUNK_GAMES, plan["games"] // settings.batch_window))
        chunks = len(range(0, plan["games"], chunk_games))
        fixed = orjson.dumps({"owner": owner, "plan": plan, "revision": revision, "chunk_games": chunk_games})
        key = idempotency or NO_KEY
        create = CreateBatch(
            **self._about(batch_id, owner),
            fixed=fixed,
            chunks=chunks,
            window=settings.batch_window,
            most_open=settings.max_open_batches,
            idempotency_id=key.id,
            request=key.request,
            kept_seconds=KEPT_SECONDS,
        )
        names = self._database.run(create)
        if names is NotCreated.KEY_ALREADY_USED:
            return self.create(plan, revision, owner, idempotency)  # a twin request won, and is recalled
        if names is NotCreated.TOO_MANY:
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
            self._database.run(StartBatch(**self._about(batch.id, batch.owner)))

    def add_chunk(self, batch: BatchRecord, chunk: int, lines: list[Json]) -> None:
        """Stores a chunk's results, and makes the next chunk pending or, after the last, the summary."""
        packed = zlib.compress(b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in lines))
        add = AddChunk(**self._about(batch.id, batch.owner), chunk=chunk, lines=packed, games=len(lines))
        self._queue(self._database.run(add))

    def cancel(self, batch: BatchRecord) -> BatchRecord:
        """Stops an open batch. The results so far stay, and get their summary."""
        self._queue(self._database.run(CancelBatch(**self._about(batch.id, batch.owner))))
        return self._confirmed(batch.id)

    def finish(self, batch: BatchRecord, summary: Json) -> None:
        self._database.run(FinishBatch(**self._about(batch.id, batch.owner), summary=orjson.dumps(summary)))

    def _confirmed(self, batch_id: str) -> BatchRecord:
        batch = self.read(batch_id)
        self._database.confirm("batch", batch_id)
        return batch

    def _about(self, batch_id: str, owner: str | None) -> _About:
        lifetime = self._database.settings.batch_ttl_seconds * 1000
        return {"batch_id": batch_id, "owner_digest": digest(owner), "lifetime_ms": lifetime}

    def _queue(self, names: list[str]) -> None:
        for name in names:
            self._notify(Work("batches", name))
