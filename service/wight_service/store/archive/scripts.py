"""The scripts that move a game to the archive and back."""

from dataclasses import dataclass
from typing import Any, Literal

from wight_service.store.archive.copies import Extra, GameCopy
from wight_service.store.log.scripts import (
    AsRead,
    EntryRow,
    OnGame,
    parse_copy,
)
from wight_service.store.script import Predicate, Script, Statement


@dataclass(kw_only=True)
class OnObject(OnGame):
    name: str


@dataclass(kw_only=True)
class BeginArchiving(OnObject, Script[GameCopy | None]):
    idle_ms: int | None
    retry_ms: int
    upload_ms: int
    kept_ms: int

    def parse(self, reply: Any) -> GameCopy | None:
        return None if reply is None else parse_copy(reply)


@dataclass(kw_only=True)
class FinishArchiving(OnObject, AsRead, Predicate):
    extras: list[Extra]
    stub: bytes


@dataclass(kw_only=True)
class BeginRestoring(OnObject, Predicate):
    upload_ms: int
    kept_ms: int


@dataclass(kw_only=True)
class FinishRestoring(OnObject, Predicate):
    waits_for_replicas = True

    stub: bytes


@dataclass(kw_only=True)
class BringBack(OnObject, Predicate):
    record: bytes
    record_version: str
    entries: list[EntryRow]
    snapshots: list[tuple[bytes, bytes]]
    extras: list[Extra]
    kept_ms: int


@dataclass(kw_only=True)
class ForgetObject(OnObject, Statement):
    pass


@dataclass(kw_only=True)
class PostponeObject(Statement):
    name: bytes


@dataclass(kw_only=True)
class ListDue(Script[list[str]]):
    index: Literal["resident", "unused"]
    age_ms: int
    limit: int

    def parse(self, reply: Any) -> list[str]:
        return [name.decode(errors="surrogateescape") for name in reply]


@dataclass(kw_only=True)
class NoteArchive(Statement):
    pass


@dataclass(kw_only=True)
class RequireResident(OnGame, Statement):
    pass
