"""What Redis keeps in place of an archived game's log and record."""

from dataclasses import dataclass, replace
from typing import Self

from wight_engine.wording import say
from wight_service.errors import too_new
from wight_service.model.records import Record

MARKER = b"wight:archived "
STUB_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Stub:
    """It names the game's object, and knows just enough to answer a poll and to delete the game without it."""

    name: str
    version: int
    stamp: str
    record_version: str
    owner: str | None
    idempotency: str | None
    host_hashes: tuple[str, ...]

    @classmethod
    def parse(cls, stored: bytes) -> Self:
        """Raises Unavailable if a later release wrote it."""
        number, *words = stored.removeprefix(MARKER).decode().split(" ")
        if int(number) > STUB_FORMAT:
            raise too_new(say("an archived game of format {format}", format=number))
        name, version, stamp, record_version, owner, idempotency, *hashes = words
        return cls(name, int(version), stamp, record_version, owner or None, idempotency or None, tuple(hashes))

    def encode(self) -> bytes:
        """_stub.lua reads the words as far as the record version."""
        head = self.name, str(self.version), self.stamp, self.record_version
        words = str(STUB_FORMAT), *head, self.owner or "", self.idempotency or "", *self.host_hashes
        return MARKER + " ".join(words).encode()

    def host_record(self, host_person: str | None) -> Record:
        """A record that knows the host and nobody else."""
        record = Record.new((), {}, self.owner, self.idempotency)
        return replace(record, host_hashes=self.host_hashes, host_person=host_person)


class Archived(Exception):
    """A script found a stub in place of its game, and did nothing. `Archive.read` and `Archive.write` handle it."""

    def __init__(self, stored: bytes) -> None:
        super().__init__("The game is archived.")
        self.stub = Stub.parse(stored)
