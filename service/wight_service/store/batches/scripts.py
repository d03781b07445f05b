"""The scripts that store and read batches."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from wight_service.store.keys import channel
from wight_service.store.script import Idempotent, Script, Statement, as_hash


@dataclass(kw_only=True)
class OnBatch:
    batch_id: str
    owner_digest: str
    lifetime_ms: int

    @property
    def home(self) -> str:
        return self.batch_id

    @property
    def channel(self) -> str:
        return channel(self.batch_id)


@dataclass(kw_only=True)
class AddsWork(OnBatch, Script[list[str]]):
    """Gives the names of the work that the script made pending."""

    def parse(self, reply: Any) -> list[str]:
        return [name.decode() for name in reply]


class NotCreated(Enum):
    TOO_MANY = b"too many"
    KEY_ALREADY_USED = b"repeat"


@dataclass(kw_only=True)
class CreateBatch(OnBatch, Idempotent, Script[list[str] | NotCreated]):
    """Gives the names of the first chunks, or the reason why nothing was stored."""

    fixed: bytes
    start: bytes
    chunks: int
    window: int
    most_open: int

    def parse(self, reply: Any) -> list[str] | NotCreated:
        return NotCreated(reply) if isinstance(reply, bytes) else [name.decode() for name in reply]


@dataclass(kw_only=True)
class StartBatch(OnBatch, Statement):
    pass


@dataclass(kw_only=True)
class AddChunk(AddsWork):
    chunk: int
    lines: bytes
    games: int


@dataclass(kw_only=True)
class CancelBatch(AddsWork):
    waits_for_replicas = True


@dataclass(kw_only=True)
class FinishBatch(OnBatch, Statement):
    summary: bytes


@dataclass(kw_only=True)
class RestoreBatch(OnBatch, Statement):
    waits_for_replicas = True

    fields: list[tuple[str, str]]
    results: list[tuple[int, bytes]]


class BatchCopy(NamedTuple):
    fields: dict[bytes, bytes]
    results: dict[bytes, bytes]


@dataclass(kw_only=True)
class CopyBatch(Script[BatchCopy | None]):
    batch_id: str

    @property
    def home(self) -> str:
        return self.batch_id

    def parse(self, reply: Any) -> BatchCopy | None:
        return BatchCopy(*map(as_hash, reply)) if reply[0] else None
