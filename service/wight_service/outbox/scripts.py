"""The scripts that claim, sweep and count pending work."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from wight_service.store.log.scripts import AsRead
from wight_service.store.script import Predicate, Script

LockAction = Literal["claim", "renew", "release", "back off", "fail", "discard"]


@dataclass(kw_only=True)
class Lock(Script[int]):
    queue: str
    name: str
    action: LockAction
    lock_ms: int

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
