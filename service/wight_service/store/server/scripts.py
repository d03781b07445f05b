"""The scripts that ask about the server, confirm writes and count rates."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from wight_service.store.script import Predicate, Script, Statement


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


class Condition(NamedTuple):
    closed: str
    has_had_replicas: bool
    may_read_config: bool


@dataclass(kw_only=True)
class Survey(Script[Condition]):
    has_replicas: bool

    def parse(self, reply: Any) -> Condition:
        return Condition(reply[0].decode(), bool(reply[1]), bool(reply[2]))


@dataclass(kw_only=True)
class Touch(Statement):
    waits_for_replicas = True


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
