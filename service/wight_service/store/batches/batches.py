"""Storing and reading batches. Results are stored by the number of their chunk, so a chunk played twice counts once."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

import orjson

from wight.types import BatchSummary, GameLine
from wight_engine.wording import say
from wight_service.errors import Refusal, no_such
from wight_service.model.batches import BatchRecord, BatchTerms
from wight_service.model.credentials import key_sender
from wight_service.model.work import Notify, Work
from wight_service.store.batches.scripts import AddChunk, CancelBatch, CreateBatch, FinishBatch, NotCreated, StartBatch
from wight_service.store.idempotency import KEPT_SECONDS, Idempotency
from wight_service.store.keys import ID_LENGTH, Key, digest, in_partition_of, new_id
from wight_service.store.server.database import Database
from wight_service.store.upgrades import Upgrade, latest_format, upgraded

CHUNKS_READ_AT_ONCE = 64
# A page of the listing ends after it has looked at this many batches, however few of them were wanted.
MOST_SEARCHED = 1_000
FORGOTTEN_AT_ONCE = 50
# Pending work is named `<batch>/<part>`, where the part is the number of a chunk or this word.
SUMMARY = "summary"
# The steps that bring a stored `fixed` from each format to the next.
# Format 2 only adds the plan's `start`, which the workers of format 1 must not pass over.
UPGRADES: list[Upgrade] = [dict]
# What `read` needs of a batch's hash. The field `start`, a whole game file, is read only to play.
FIELDS = ("fixed", "status", "done", "created_at", "expires_at", "summary")


def new_batch_id(owner: str | None) -> str:
    """An owner's batches share a partition, so that one script can count them."""
    return in_partition_of(digest(owner), new_id())


class _About(TypedDict):
    """What every script that writes a batch takes."""

    batch_id: str
    owner_digest: str
    lifetime_ms: int


class Batches:
    def __init__(self, database: Database, notify: Notify) -> None:
        self._database, self._notify = database, notify

    def add(
        self, batch_id: str, terms: BatchTerms, idempotency: Idempotency, window: int, most_open: int, start: bytes
    ) -> BatchRecord | NotCreated:
        """Stores a batch, and makes its first `window` chunks pending. `start` is a game file, or empty."""
        fixed = {"owner": terms.owner, "plan": terms.plan, "revision": terms.revision, "chunk_games": terms.chunk_games}
        create = CreateBatch(
            **self._about(batch_id, terms.owner),
            fixed=orjson.dumps(fixed | {"format": latest_format(UPGRADES)}),
            start=start,
            chunks=terms.chunks,
            window=window,
            most_open=most_open,
            idempotency_id=idempotency.id,
            request=idempotency.request,
            kept_seconds=KEPT_SECONDS,
        )
        outcome = self._database.run(create)
        if isinstance(outcome, NotCreated):
            return outcome
        self._send_tasks(terms, outcome)
        batch = self.read_confirmed(batch_id)
        # Only listing a batch finds that it has expired, so the list of an owner who never looks is trimmed here.
        if batch.created_at:
            lifetime = self._database.settings.batch_ttl_seconds * 1000
            self.page(terms.owner, FORGOTTEN_AT_ONCE, cursor=f"{max(0, batch.created_at - lifetime):013}")
        return batch

    def read(self, batch_id: str) -> BatchRecord:
        """Raises Refusal if there is no such batch or it has expired, and Unavailable if a later release stored it."""
        values = self._database.client.hmget(self._database.partition(batch_id).name(Key.batch, batch_id), FIELDS)
        stored = dict(zip(FIELDS, values, strict=True))
        if not stored["fixed"]:
            raise no_such("batch")
        fixed = upgraded(stored["fixed"], UPGRADES, say("a batch"))
        return BatchRecord(
            id=batch_id,
            owner=fixed["owner"],
            plan=fixed["plan"],
            revision=fixed["revision"],
            chunk_games=fixed["chunk_games"],
            status=stored["status"].decode(),
            done=int(stored["done"]),
            created_at=int(stored["created_at"]) if stored["created_at"] else None,
            expires_at=int(stored["expires_at"]),
            summary=orjson.loads(stored["summary"] or b"null"),
        )

    def start_file(self, batch: BatchRecord) -> bytes | None:
        """The game file that its games go on from, if any. Raises Refusal if the batch has expired."""
        if "start" not in batch.plan:
            return None
        file: bytes | None = self._database.client.hget(
            self._database.partition(batch.id).name(Key.batch, batch.id), "start"
        )
        if not file:
            raise no_such("batch")
        return file

    def page(
        self, owner: str | None, limit: int, status: str | None = None, cursor: str | None = None
    ) -> tuple[list[BatchRecord], str | None]:
        """An owner's batches, newest first, and the cursor of the next page if there may be one."""
        client, owner_digest = self._database.client, digest(owner)
        key = self._database.partition(owner_digest).name(Key.batches_of_owner, owner_digest)
        most = MOST_SEARCHED if status else limit
        places = [each.decode() for each in client.zrevrangebylex(key, f"({cursor or '~'}", "-", 0, most + 1)]
        found: list[BatchRecord] = []
        for searched, place in enumerate(places):
            if len(found) == limit or searched == most:
                return found, places[searched - 1]
            try:
                batch = self.read(place[-ID_LENGTH:])
            except Refusal:
                client.zrem(key, place)
                continue
            if status in (None, batch.status):
                found.append(batch)
        return found, None

    def read_confirmed(self, batch_id: str) -> BatchRecord:
        """As `read`, but it also waits until the replicas have the batch."""
        batch = self.read(batch_id)
        self._database.confirm("batch", batch_id)
        return batch

    def results(self, batch: BatchRecord, after: int = -1) -> Iterator[bytes]:
        """The lines of the games past index `after`, in order, as far as the first that is not ready."""
        key = self._database.partition(batch.id).name(Key.results, batch.id)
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

    def add_chunk(self, batch: BatchRecord, chunk: int, lines: Sequence[GameLine]) -> None:
        """Stores a chunk's results, and makes the next chunk pending or, after the last, the summary."""
        packed = zlib.compress(b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in lines))
        add = AddChunk(**self._about(batch.id, batch.owner), chunk=chunk, lines=packed, games=len(lines))
        self._send_tasks(batch, self._database.run(add))

    def cancel(self, batch: BatchRecord) -> BatchRecord:
        """Stops an open batch. The results so far stay, and get their summary."""
        self._send_tasks(batch, self._database.run(CancelBatch(**self._about(batch.id, batch.owner))))
        return self.read(batch.id)

    def finish(self, batch: BatchRecord, summary: BatchSummary) -> None:
        self._database.run(FinishBatch(**self._about(batch.id, batch.owner), summary=orjson.dumps(summary)))

    def _about(self, batch_id: str, owner: str | None) -> _About:
        lifetime = self._database.settings.batch_ttl_seconds * 1000
        return {"batch_id": batch_id, "owner_digest": digest(owner), "lifetime_ms": lifetime}

    def _send_tasks(self, batch: BatchTerms, names: Iterable[str]) -> None:
        for name in names:
            self._notify(Work("batches", name, key_sender(batch.owner), is_urgent=name.endswith(SUMMARY)))
