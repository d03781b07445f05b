"""The scripts that write a game. Each Lua file says what its script does."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from wight_service.store.archive.copies import Extra
from wight_service.store.entries import StoredEntry
from wight_service.store.keys import channel
from wight_service.store.scripts.base import KeyOf, Predicate, Script, Statement

# An entry's version, stamp, parent and data.
EntryRow = tuple[int, str, int | str, bytes]
# A follower's channel, feed and list of webhooks, and 1 if those have something new to say.
FollowerRow = tuple[str, KeyOf, KeyOf, int]


def entry_row(entry: StoredEntry) -> EntryRow:
    return entry.version, *entry.to_stream()


@dataclass(kw_only=True)
class OnGame:
    game_id: str

    @property
    def home(self) -> str:
        return self.game_id

    @property
    def channel(self) -> str:
        return channel(self.game_id)


@dataclass(kw_only=True)
class AsRead(OnGame):
    """The game as the caller read it, which the script compares with what is stored."""

    version: int
    stamp: str
    record_version: str


@dataclass(kw_only=True)
class Listed:
    """A game's row of the listing."""

    summary: bytes
    members: str
    touched_at: int


@dataclass(kw_only=True)
class Idempotent:
    """The digests of an Idempotency-Key and of its request, both empty if there is no key."""

    idempotency_id: str
    request: str
    kept_seconds: int


@dataclass(kw_only=True)
class Announced:
    """Whom a write is told to, and the settings for that."""

    followers: list[FollowerRow]
    feed_changes: int
    notice_delay_ms: int


@dataclass(kw_only=True)
class LobbyWrite:
    """A change to a lobby, as lua/shared/lobby.lua makes it. The defaults are for a game that has no lobby."""

    lobby_id: str = ""
    lobby_version: str = ""
    new_lobby_version: str = ""
    lobby_record: bytes = b""
    lobby_expires_at: int = 0
    lobby_place: str = ""
    lobby_is_listed: bool = False
    lobby_game: str = ""

    @property
    def lobby_channel(self) -> str:
        return channel(self.lobby_id)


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
    extras: list[Extra]
    needs_move: bool
