"""A whole game as one object of the archive: a checksum, a line of JSON, and then the packed bytes that it lists."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO

import orjson

from wight_engine.types import Json
from wight_service.errors import too_new
from wight_service.store.log.entries import StoredEntry

OBJECT_FORMAT = 1

# One item of a key that _extras.lua names: that name, the key's type, a hash's field, and the value.
Extra = tuple[bytes, bytes, bytes, bytes]


@dataclass(frozen=True)
class GameCopy:
    """A game's stored bytes, unchecked. A part that is missing is empty."""

    record: bytes
    record_version: str
    entries: list[StoredEntry]
    extras: list[Extra]
    snapshots: dict[bytes, bytes] = field(default_factory=dict)

    def has(self, version: int, stamp: str) -> bool:
        return 0 <= version < len(self.entries) and self.entries[version].stamp == stamp


def extras_to_json(extras: Iterable[Extra]) -> list[list[str]]:
    return [[b64encode(part).decode() for part in extra] for extra in extras]


def extras_from_json(rows: Iterable[list[str]]) -> list[Extra]:
    return [(b64decode(key), b64decode(kind), b64decode(name), b64decode(value)) for key, kind, name, value in rows]


def encode_copy(name: str, copy: GameCopy) -> bytes:
    contents = {
        "format": OBJECT_FORMAT,
        "name": name,
        "record": copy.record.decode(),
        "record_version": copy.record_version,
        "entries": [(entry.stamp, entry.parent, len(entry.data)) for entry in copy.entries],
        "snapshots": [(block.decode(), len(snapshot)) for block, snapshot in copy.snapshots.items()],
        "extras": extras_to_json(copy.extras),
    }
    body = b"".join([orjson.dumps(contents), b"\n", *(entry.data for entry in copy.entries), *copy.snapshots.values()])
    return _checksum(body) + body


def decode_copy(name: str, stored: bytes) -> GameCopy:
    """Raises ValueError unless the object is whole and has this name, and Unavailable if a later release wrote it."""
    file = BytesIO(stored)
    if file.readline() != _checksum(stored[file.tell() :]):
        raise ValueError("it fails its checksum")
    contents: Json = orjson.loads(file.readline())
    if contents["format"] > OBJECT_FORMAT:
        raise too_new(f"an archived game of format {contents['format']}")
    if contents["name"] != name:
        raise ValueError("it holds another object")
    entries = [
        StoredEntry(version, stamp, parent, file.read(size))
        for version, (stamp, parent, size) in enumerate(contents["entries"])
    ]
    snapshots = {block.encode(): file.read(size) for block, size in contents["snapshots"]}
    extras = extras_from_json(contents["extras"])
    return GameCopy(contents["record"].encode(), contents["record_version"], entries, extras, snapshots)


def _checksum(body: bytes) -> bytes:
    return b"wight game %08x\n" % zlib.crc32(body)
