"""The scripts that read a game's log."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from wight_service.store.archive.copies import GameCopy
from wight_service.store.keys import channel
from wight_service.store.log.entries import StoredEntry
from wight_service.store.script import Result, Script, as_hash

# The log is read in blocks of this many versions, and each block keeps one snapshot.
BLOCK = 50
# An entry's version, stamp, parent and data.
EntryRow = tuple[int, str, int | str, bytes]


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


def _entries(rows: Iterable[Any]) -> list[StoredEntry]:
    return [StoredEntry.from_stream(entry_id, *fields[1::2]) for entry_id, fields in rows]


@dataclass(kw_only=True)
class GameRead(OnGame, Script[Result]):
    """A script that returns the stub of an archived game. Run it with `Archive.read`."""

    @abstractmethod
    def from_copy(self, copy: GameCopy) -> Result:
        """The script's result for an archived game."""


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
    """`entries` are the last of the log, newest first. `record` is empty if the caller knows it."""

    record_version: str
    record: bytes
    snapshot: bytes | None
    entries: list[StoredEntry]


@dataclass(kw_only=True)
class Read(GameRead[Latest | None]):
    block: ClassVar[int] = BLOCK

    known_version: int | None = None
    known_record_version: str | None = None

    def parse(self, reply: Any) -> Latest | None:
        return None if reply is None else Latest(reply[0].decode(), reply[1], reply[2] or None, _entries(reply[3]))

    def from_copy(self, copy: GameCopy) -> Latest:
        snapshot = copy.snapshots.get(b"%d" % ((len(copy.entries) - 1) // BLOCK))
        return Latest(copy.record_version, copy.record, snapshot, list(copy.entries[-1:]))


class LogPage(NamedTuple):
    entries: list[StoredEntry]
    snapshot: bytes | None


@dataclass(kw_only=True)
class Page(GameRead[LogPage | None]):
    version: int
    stamp: str
    low: int
    high: int
    block: int

    def parse(self, reply: Any) -> LogPage | None:
        return None if reply is None else LogPage(_entries(reply[0]), reply[1] or None)

    def from_copy(self, copy: GameCopy) -> LogPage | None:
        if not copy.has(self.version, self.stamp):
            return None
        return LogPage(list(copy.entries[self.low : self.high + 1]), copy.snapshots.get(b"%d" % self.block))


@dataclass(kw_only=True)
class ReadRecord(GameRead[bytes | None]):
    def parse(self, reply: Any) -> bytes | None:
        return None if reply is None else bytes(reply)

    def from_copy(self, copy: GameCopy) -> bytes:
        return copy.record


@dataclass(kw_only=True)
class ReadEntries(GameRead[list[StoredEntry]]):
    first: int
    count: int

    def parse(self, reply: Any) -> list[StoredEntry]:
        return _entries(reply)

    def from_copy(self, copy: GameCopy) -> list[StoredEntry]:
        return list(copy.entries[self.first : self.first + self.count])


def parse_copy(reply: Any) -> GameCopy:
    record, record_version, rows, extras, snapshots = reply
    items = list(zip(extras[::4], extras[1::4], extras[2::4], extras[3::4], strict=True))
    return GameCopy(record, record_version.decode(), _entries(rows), items, as_hash(snapshots))


@dataclass(kw_only=True)
class CopyGame(GameRead[GameCopy | None]):
    """Gives None if the game has neither a record nor a log."""

    def parse(self, reply: Any) -> GameCopy | None:
        copy = parse_copy(reply)
        return copy if copy.record or copy.entries else None

    def from_copy(self, copy: GameCopy) -> GameCopy:
        return copy
