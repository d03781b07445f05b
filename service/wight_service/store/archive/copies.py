"""A whole game as one object of the archive: a checksum, a line of JSON, and the game, compressed as a whole."""

import lzma
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from typing import overload

import orjson

from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.errors import too_new
from wight_service.model.entries import damaged
from wight_service.store.log.codec import deflate, inflate
from wight_service.store.log.entries import StoredEntry

OBJECT_FORMAT = 2
# The dictionary holds a usual game whole. One of the usual size would take longer to set up than to use.
XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 2**20, "pb": 0}]

# One item of a key that _extras.lua names: that name, the key's type, a hash's field, and the value.
Extra = tuple[bytes, bytes, bytes, bytes]


@dataclass(frozen=True)
class GameCopy:
    """A game's stored bytes, unchecked. A part that is missing is empty.

    One that was read from the archive may have what `compress` would make of it.
    """

    record: bytes
    record_version: str
    entries: Sequence[StoredEntry]
    extras: list[Extra]
    snapshots: Mapping[bytes, bytes] = field(default_factory=dict)
    is_archived: bool = False
    compressed: bytes | None = None

    @property
    def memory(self) -> int:
        """About how many bytes it holds."""
        entries = self.entries.bodies if isinstance(self.entries, _Entries) else [each.data for each in self.entries]
        snapshots = self.snapshots.texts if isinstance(self.snapshots, _Snapshots) else self.snapshots
        extras = [part for extra in self.extras for part in extra]
        return sum(map(len, [self.record, self.compressed or b"", *entries, *snapshots.values(), *extras]))

    def has(self, version: int, stamp: str) -> bool:
        return 0 <= version < len(self.entries) and self.entries[version].stamp == stamp


class _Entries(Sequence[StoredEntry]):
    """Packs an entry only when it is asked for, since most readers want one or a few."""

    def __init__(self, stamps: list[str], steps_back: list[int | None], bodies: list[bytes]) -> None:
        self.bodies, self._rows = bodies, list(zip(stamps, steps_back, bodies, strict=True))

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> StoredEntry: ...
    @overload
    def __getitem__(self, index: slice) -> list[StoredEntry]: ...
    def __getitem__(self, index: int | slice) -> StoredEntry | list[StoredEntry]:
        versions = range(len(self._rows))[index]
        return list(map(self._entry, versions)) if isinstance(versions, range) else self._entry(versions)

    def _entry(self, version: int) -> StoredEntry:
        stamp, back, body = self._rows[version]
        return StoredEntry(version, stamp, None if back is None else version - back, deflate(body))


class _Snapshots(Mapping[bytes, bytes]):
    """Packs a snapshot only when it is asked for."""

    def __init__(self, labels: dict[bytes, bytes], texts: list[bytes]) -> None:
        self._labels, self.texts = labels, dict(zip(labels, texts, strict=True))

    def __len__(self) -> int:
        return len(self._labels)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._labels)

    def __getitem__(self, block: bytes) -> bytes:
        text = self.texts[block]
        return self._labels[block] + (text and deflate(text))


def extras_to_json(extras: Iterable[Extra]) -> list[list[str]]:
    return [[b64encode(part).decode() for part in extra] for extra in extras]


def extras_from_json(rows: Iterable[list[str]]) -> list[Extra]:
    return [(b64decode(key), b64decode(kind), b64decode(name), b64decode(value)) for key, kind, name, value in rows]


def compress(copy: GameCopy) -> bytes:
    """All of a game but its record version, in xz. Raises Unavailable if an entry is damaged or missing."""
    if copy.compressed:
        return copy.compressed
    bodies = [_body(version, entry) for version, entry in enumerate(copy.entries)]
    snapshots = [(block, *_opened(snapshot)) for block, snapshot in copy.snapshots.items()]
    contents = {
        "record": copy.record.decode(),
        "stamps": [entry.stamp for entry in copy.entries],
        "steps_back": [None if entry.parent is None else entry.version - entry.parent for entry in copy.entries],
        "snapshots": [(block.decode(), label.decode("latin-1")) for block, label, _ in snapshots],
        "extras": [[part.decode("latin-1") for part in extra] for extra in copy.extras],
    }
    return lzma.compress(b"\n".join([orjson.dumps(contents), *bodies, *(text for *_, text in snapshots)]), filters=XZ)


def decompress(compressed: bytes, record_version: str) -> GameCopy:
    """Raises ValueError unless the bytes are whole."""
    try:
        text = lzma.decompress(compressed)
    except lzma.LZMAError as error:
        raise ValueError(say("damaged data: {reason}", reason=str(error))) from error
    first, *lines = text.split(b"\n")
    contents: Json = orjson.loads(first)
    length = len(contents["stamps"])
    entries = _Entries(contents["stamps"], contents["steps_back"], lines[:length])
    labels = {block.encode(): label.encode("latin-1") for block, label in contents["snapshots"]}
    snapshots = _Snapshots(labels, lines[length:])
    extras = [tuple(part.encode("latin-1") for part in extra) for extra in contents["extras"]]
    return GameCopy(contents["record"].encode(), record_version, entries, extras, snapshots, True, compressed)


def encode_copy(name: str, copy: GameCopy) -> bytes:
    """Raises Unavailable if an entry is damaged or missing."""
    head = {"format": OBJECT_FORMAT, "name": name, "record_version": copy.record_version}
    body = orjson.dumps(head) + b"\n" + compress(copy)
    return _checksum(body) + body


def decode_copy(name: str, stored: bytes) -> GameCopy:
    """Raises ValueError unless the object is whole and has this name, and Unavailable if a later release wrote it."""
    file = BytesIO(stored)
    if file.readline() != _checksum(stored[file.tell() :]):
        raise ValueError(say("it fails its checksum"))
    head: Json = orjson.loads(file.readline())
    if head["format"] > OBJECT_FORMAT:
        raise too_new(say("an archived game of format {format}", format=head["format"]))
    if head["name"] != name:
        raise ValueError(say("it holds another object"))
    return _of_format_1(head, file) if head["format"] == 1 else decompress(file.read(), head["record_version"])


def _of_format_1(head: Json, file: BytesIO) -> GameCopy:
    entries = [
        StoredEntry(version, stamp, parent, file.read(size))
        for version, (stamp, parent, size) in enumerate(head["entries"])
    ]
    snapshots = {block.encode(): file.read(size) for block, size in head["snapshots"]}
    extras = extras_from_json(head["extras"])
    return GameCopy(head["record"].encode(), head["record_version"], entries, extras, snapshots, True)


def _body(version: int, entry: StoredEntry) -> bytes:
    if entry.version != version:
        raise damaged(version, say("it is missing"))
    try:
        return _one_line(entry.data)
    except ValueError as error:
        raise damaged(version, error) from error


def _opened(snapshot: bytes) -> tuple[bytes, bytes]:
    """A snapshot's label and its JSON. Any other value of that hash is all label."""
    with suppress(ValueError):
        *_, packed = snapshot.split(b" ", 3)
        return snapshot.removesuffix(packed), _one_line(packed)
    return snapshot, b""


def _one_line(packed: bytes) -> bytes:
    return inflate(packed).replace(b"\n", b" ")  # in JSON it can only be white space


def _checksum(body: bytes) -> bytes:
    return b"wight game %08x\n" % zlib.crc32(body)
