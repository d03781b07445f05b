"""The scripts that write a game."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from wight_service.store.archive.copies import Extra
from wight_service.store.followers.scripts import Announced
from wight_service.store.listing.scripts import Listed
from wight_service.store.lobbies.scripts import LobbyWrite
from wight_service.store.log.scripts import (
    AsRead,
    EntryRow,
    OnGame,
)
from wight_service.store.script import Idempotent, Predicate, Script, Statement


class Appended(Enum):
    OVERTAKEN = b"overtaken"
    NEEDS_FOLD = b"needs fold"
    FOLD_ALREADY_PENDING = b"fold already pending"


@dataclass(kw_only=True)
class Append(AsRead, Announced, Script[Appended]):
    change: bytes
    new_stamp: str
    parent: int | str
    data: bytes
    new_record: bytes | None
    new_record_version: str
    needs_move: bool

    def parse(self, reply: Any) -> Appended:
        return Appended(reply)


@dataclass(kw_only=True)
class Create(OnGame, Announced, Listed, Idempotent, LobbyWrite, Predicate):
    maker: int | None
    change: bytes
    record: bytes
    record_version: str
    needs_move: bool
    entries: list[EntryRow]


@dataclass(kw_only=True)
class Change(AsRead, Announced, Predicate):
    waits_for_replicas = True

    at_head: bool
    change: bytes
    new_record: bytes
    new_record_version: str
    needs_move: bool


@dataclass(kw_only=True)
class Delete(OnGame, Announced, Script[list[str] | None]):
    """Gives the ids of the game's jobs, or None if the game stays because it has not been idle."""

    idempotency_id: str
    lobby_id: str
    idle_since: int | None

    @property
    def lobby_game(self) -> str:
        return self.game_id

    @property
    def rematch_of(self) -> str:
        return self.game_id

    def parse(self, reply: Any) -> list[str] | None:
        return None if reply is None else [job_id.decode() for job_id in reply]


@dataclass(kw_only=True)
class Fold(AsRead, Listed, Predicate):
    wake_at: int | None
    snapshots: list[tuple[int, bytes]]


@dataclass(kw_only=True)
class RestoreGame(OnGame, Statement):
    waits_for_replicas = True

    record: bytes
    record_version: str
    entries: list[EntryRow]
    snapshots: list[tuple[bytes, bytes]]
    extras: list[Extra]
    needs_move: bool
