"""The scripts that keep feeds and webhooks."""

from dataclasses import dataclass
from typing import Any

from wight_service.store.script import KeyOf, Predicate, Script, Statement

# A follower's channel, feed and list of webhooks, and 1 if those have something new to say.
FollowerRow = tuple[str, KeyOf, KeyOf, int]


@dataclass(kw_only=True)
class Announced:
    """Whom a write is told to, and the settings for that."""

    followers: list[FollowerRow]
    feed_changes: int
    notice_delay_ms: int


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
