"""The scripts that read a game or the listing. Each Lua file says what its script does."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wight_service.store.entries import StoredEntry
from wight_service.store.scripts.base import Script, as_hash
from wight_service.store.scripts.games import OnGame


def _entries(rows: Iterable[Any]) -> list[StoredEntry]:
    return [StoredEntry.from_stream(entry_id, *fields[1::2]) for entry_id, fields in rows]


class Versions(NamedTuple):
    version: int
    stamp: str
    record_version: str


@dataclass(kw_only=True)
class Head(OnGame, Script[Versions | None]):
    def parse(self, reply: Any) -> Versions | None:
        if reply is None:
            return None
        version, stamp, record_version = reply.decode().split()
        return Versions(int(version), stamp, record_version)


class Latest(NamedTuple):
    """`entries` are the last of the log, newest first."""

    record: bytes
    record_version: str
    entries: list[StoredEntry]


@dataclass(kw_only=True)
class Read(OnGame, Script[Latest | None]):
    known_version: int = -1
    most_behind: int = 0

    def parse(self, reply: Any) -> Latest | None:
        return None if reply is None else Latest(reply[0], reply[1].decode(), _entries(reply[2]))


class LogPage(NamedTuple):
    entries: list[StoredEntry]
    snapshot: bytes | None


@dataclass(kw_only=True)
class Page(OnGame, Script[LogPage | None]):
    version: int
    stamp: str
    low: int
    high: int
    block: int

    def parse(self, reply: Any) -> LogPage | None:
        return None if reply is None else LogPage(_entries(reply[0]), reply[1] or None)


@dataclass(frozen=True)
class GameCopy:
    """The stored bytes, unchecked. A part that is missing is empty."""

    record: bytes
    entries: list[StoredEntry]
    snapshots: dict[bytes, bytes] = field(default_factory=dict)
    summary: bytes = b""
    awaits_fold: bool = False


@dataclass(kw_only=True)
class CopyGame(OnGame, Script[GameCopy | None]):
    """Gives None if the game has neither a record nor a log."""

    with_folds: bool = False

    def parse(self, reply: Any) -> GameCopy | None:
        record, rows, *folded = reply
        if not record and not rows:
            return None
        if not self.with_folds:
            return GameCopy(record, _entries(rows))
        snapshots, summary, awaits_fold = folded
        return GameCopy(record, _entries(rows), as_hash(snapshots), summary, bool(awaits_fold))


@dataclass(kw_only=True)
class ListGames(Script[list[bytes]]):
    """`highest` and `lowest` are bounds as ZREVRANGEBYLEX takes them."""

    highest: str
    lowest: str
    limit: int

    def parse(self, reply: Any) -> list[bytes]:
        return list(reply)
