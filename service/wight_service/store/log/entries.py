"""An entry as the stream holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wight_service.model.entries import Body, Entry, damaged
from wight_service.model.positions import Position
from wight_service.store.log.codec import FORMAT, pack, unpack


@dataclass(frozen=True, slots=True)
class StoredEntry:
    """`data` is the packed body, which a fork, a backup or a walk along `parent` need not open."""

    version: int
    stamp: str
    parent: int | None
    data: bytes

    @classmethod
    def of(cls, entry: Entry) -> Self:
        """The first entry also says in which format the log was begun."""
        data = {**entry.body, "format": FORMAT} if entry.version == 0 else entry.body
        return cls(entry.version, entry.stamp, entry.parent, pack(data))

    @classmethod
    def from_stream(cls, entry_id: bytes, stamp: bytes, parent: bytes, data: bytes) -> Self:
        return cls(int(entry_id.partition(b"-")[0]), stamp.decode(), int(parent) if parent else None, data)

    def __reduce__(self) -> tuple[type[Self], tuple[int, str, int | None, bytes]]:
        """An import pickles a whole log, which the usual way of a frozen dataclass makes slow."""
        return type(self), (self.version, self.stamp, self.parent, self.data)

    @property
    def is_rewind(self) -> bool:
        """A command continues the entry before it, and a rewind never does."""
        return self.parent not in (None, self.version - 1)

    def to_stream(self) -> tuple[str, int | str, bytes]:
        return self.stamp, "" if self.parent is None else self.parent, self.data

    def body(self) -> Body:
        """Raises Unavailable if the bytes are damaged."""
        try:
            body: Body = unpack(self.data)
        except ValueError as error:
            raise damaged(self.version, error) from error
        return body

    def unpacked(self) -> Entry:
        return Entry(self.version, self.stamp, self.parent, self.body())


@dataclass(frozen=True)
class History:
    """A whole log, and the position at its last entry. `ended_early` says that the players stopped there."""

    entries: Sequence[StoredEntry]
    position: Position
    ended_early: bool = False
    resigned: Sequence[str] = ()
