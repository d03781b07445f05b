"""The line of a backup for a game. It has the game's snapshots, so a restore plays nothing again."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self
from zlib import crc32

from wight_engine.types import Json
from wight_service.errors import Unavailable, unless_damaged
from wight_service.model.stamps import new_stamp
from wight_service.service import Service
from wight_service.store.archive.copies import GameCopy, decompress, extras_from_json, extras_to_json
from wight_service.store.games.scripts import RestoreGame
from wight_service.store.log.entries import StoredEntry
from wight_service.store.log.scripts import CopyGame, entry_row


@dataclass(frozen=True)
class GameLine:
    kind: ClassVar[str] = "game"
    id: str
    stored: GameCopy | bytes  # as `compress` gives it, which is checked far sooner than it is opened
    unread: str

    @classmethod
    def parse(cls, line: Json) -> Self:
        unread = str(line.get("unread", ""))
        if "compressed" in line:
            if crc32(compressed := b64decode(line["compressed"])) != line["checksum"]:
                raise ValueError("it fails its checksum")
            return cls(line["id"], compressed, unread)
        rows = line["entries"]
        entries = [StoredEntry(version, stamp, parent, b64decode(data)) for version, stamp, parent, data in rows]
        snapshots = {block.encode(): b64decode(each) for block, each in line.get("snapshots", {}).items()}
        extras, is_archived = extras_from_json(line.get("extras", ())), bool(line.get("archived"))
        copy = GameCopy(line["record"].encode(), new_stamp(), entries, extras, snapshots, is_archived)
        return cls(line["id"], copy, unread)

    def opened(self) -> GameCopy:
        return decompress(self.stored, new_stamp()) if isinstance(self.stored, bytes) else self.stored


def write_games(service: Service, lines: Sequence[GameLine]) -> None:
    """An archived game goes straight on to the archive, if there is one: Redis may have no room for them all.

    A damaged game is restored as it is, for `verify` to find.
    """
    for line in lines:
        if line.unread:
            service.chat.restore_marks(line.id, line.unread)
    copies = {line.id: line.opened() for line in lines}
    archived = {game_id: copy for game_id, copy in copies.items() if copy.is_archived and service.settings.archive_url}
    ready = {game_id: copy for game_id, copy in archived.items() if copy.snapshots}  # format 1 has no snapshots
    restored = service.archiver.restore(ready) if ready else {}
    service.folds.fold_restored({game_id: copies[game_id] for game_id, is_new in restored.items() if is_new})
    for game_id, copy in copies.items():
        if game_id not in restored:
            _write_to_redis(service, game_id, copy)
            if game_id in archived:
                with unless_damaged():
                    service.folds.fold(game_id)
                    service.archiver.archive(game_id)


def _write_to_redis(service: Service, game_id: str, copy: GameCopy) -> None:
    restore = RestoreGame(
        game_id=game_id,
        record=copy.record,
        record_version=copy.record_version,
        entries=list(map(entry_row, copy.entries)),
        snapshots=list(copy.snapshots.items()),
        extras=copy.extras,
        needs_move=not copy.is_archived,
    )
    service.database.run(restore)


def game_line(service: Service, game_id: str, report: Callable[[str, str], None]) -> Json | None:
    """None if the game was deleted meanwhile, or if its object is lost."""
    unread = service.chat.marks(game_id)  # first, so that it counts no message that the copy lacks
    try:
        copy = service.archive.read(CopyGame(game_id=game_id))
    except Unavailable as error:
        if error.code != "damaged_game":
            raise
        report(game_id, error.message)
        return None
    if copy is None:
        return None
    line: Json = {"kind": "game", "id": game_id} | ({"unread": unread} if unread else {})
    if compressed := copy.compressed:
        return line | {"length": len(copy.entries), "checksum": crc32(compressed), "compressed": _text(compressed)}
    if not copy.record or not copy.entries or copy.entries[-1].version != len(copy.entries) - 1:
        report(game_id, "Its record, or some of its log, is missing.")
    return line | {
        "record": copy.record.decode(errors="replace"),
        "entries": [(each.version, each.stamp, each.parent, _text(each.data)) for each in copy.entries],
        "snapshots": {block.decode(errors="replace"): _text(each) for block, each in copy.snapshots.items()},
        "extras": extras_to_json(copy.extras),
        "archived": copy.is_archived,
    }


def log_length(line: Json) -> int:
    """0 for a line that is not a game's."""
    return int(line.get("length") or len(line.get("entries", ())))


def _text(data: bytes) -> str:
    return b64encode(data).decode()
