"""The scripts of feeds and webhooks. Each Lua file says what its script does."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from wight_service.store.scripts.base import KeyOf, Predicate, Script, Statement
from wight_service.store.scripts.games import OnGame


@dataclass(kw_only=True)
class OpenFeed(Script[int]):
    follower_id: str
    lifetime_ms: int

    def parse(self, reply: Any) -> int:
        return int(reply)


@dataclass(kw_only=True)
class RedactFeed(Statement):
    follower_id: str
    changes: list[tuple[bytes, bytes]]


@dataclass(kw_only=True)
class OnWebhook:
    webhook_id: str

    @property
    def home(self) -> str:
        return self.webhook_id


@dataclass(kw_only=True)
class ListWebhook(Statement):
    waits_for_replicas = True

    webhook_id: str
    follower_id: str
    created_at: int


@dataclass(kw_only=True)
class AddWebhook(OnWebhook, Predicate):
    follower_id: str
    created_at: int
    fields: list[tuple[str, str]]
    most: int


@dataclass(kw_only=True)
class DeleteWebhook(OnWebhook, Statement):
    follower_id: str


@dataclass(kw_only=True)
class NoteDelivery(OnWebhook, Predicate):
    delivery: bytes
    kept: int
    is_success: bool
    is_gone: bool
    fewest_failures: int
    give_up_ms: int


class Claimed(NamedTuple):
    token: str
    failures: int


@dataclass(kw_only=True)
class OnNotice:
    name: str

    @property
    def home(self) -> str:
        return self.name


@dataclass(kw_only=True)
class ClaimNotice(OnNotice, Script[Claimed | None]):
    lease_ms: int

    def parse(self, reply: Any) -> Claimed | None:
        return Claimed(reply[0].decode(), reply[1]) if reply else None


@dataclass(kw_only=True)
class SettleNotice(OnNotice, Statement):
    token: str
    failures: int
    retry_ms: int | None


@dataclass(kw_only=True)
class AddReminders(OnGame, Statement):
    followers: list[tuple[KeyOf]]
    kind: str
    token: str
    wait_ms: int


@dataclass(kw_only=True)
class OnReceiver:
    address_digest: str
    host_digest: str

    @property
    def home(self) -> str:
        return self.host_digest


@dataclass(kw_only=True)
class ReserveReceiver(OnReceiver, Script[int]):
    reserve_ms: int | None

    def parse(self, reply: Any) -> int:
        return int(reply)


@dataclass(kw_only=True)
class ReleaseReceiver(OnReceiver, Statement):
    pause_ms: int
    is_for_host: bool
