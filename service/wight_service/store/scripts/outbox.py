"""The scripts of the outbox. Each Lua file says what its script does."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from wight_service.store.scripts.base import Predicate, Script
from wight_service.store.scripts.games import AsRead

LeaseAction = Literal["claim", "renew", "release", "back off", "fail", "discard"]


@dataclass(kw_only=True)
class Lease(Script[int]):
    queue: str
    name: str
    action: LeaseAction
    lease_ms: int

    @property
    def home(self) -> str:
        return self.name

    def parse(self, reply: Any) -> int:
        return int(reply)


@dataclass(kw_only=True)
class FinishBotTurns(AsRead, Predicate):
    pass


@dataclass(kw_only=True)
class Sweep(Script[list[str]]):
    queue: str
    patience_ms: int
    limit: int

    def parse(self, reply: Any) -> list[str]:
        return [name.decode() for name in reply]


class QueueCount(NamedTuple):
    pending: int
    failing: int
    oldest_ms: int


@dataclass(kw_only=True)
class CountPending(Script[QueueCount]):
    queue: str
    failing_attempts: int

    def parse(self, reply: Any) -> QueueCount:
        return QueueCount(*reply)
