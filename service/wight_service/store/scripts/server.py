"""The scripts that concern no one game, job or batch. Each Lua file says what its script does."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from wight_service.store.scripts.base import Predicate, Script


class Layout(NamedTuple):
    format: int
    partitions: int


@dataclass(kw_only=True)
class Meta(Script[Layout]):
    format: int
    partitions: int

    def parse(self, reply: Any) -> Layout:
        return Layout(*map(int, reply))


@dataclass(kw_only=True)
class Permissions(Script[list[str]]):
    waits: bool

    def parse(self, reply: Any) -> list[str]:
        return [name.decode() for name in reply]


@dataclass(kw_only=True)
class Confirm(Predicate):
    kind_and_id: str
    version: int | None
    stamp: str | None


class Spent(NamedTuple):
    requests: int
    left_ms: int


@dataclass(kw_only=True)
class Rate(Script[Spent]):
    counter: str
    window_ms: int

    @property
    def home(self) -> str:
        return self.counter

    def parse(self, reply: Any) -> Spent:
        return Spent(*reply)
