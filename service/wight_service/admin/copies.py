"""Everything of one kind in the store, and a game as it stood at one instant: for backups and for checks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wight_service.model.entries import Entry
from wight_service.store.database import Database
from wight_service.store.log import parse_entries


@dataclass(frozen=True)
class GameCopy:
    """The stored bytes, unchecked. What is missing is empty."""

    record: bytes
    entries: list[Entry]
    snapshots: dict[bytes, bytes] = field(default_factory=dict)
    summary: bytes = b""
    awaits_fold: bool = False


def stored_ids(database: Database, *kinds: str) -> list[str]:
    """The ids in the keys of these kinds, each once. A scan finds all that exist from its start to its end."""
    keys = (key for kind in kinds for key in database.client.scan_iter(f"wight:{{*}}:{kind}:*", count=1000))
    return sorted({key.decode().rpartition(":")[2] for key in keys})


def copy_game(database: Database, game_id: str, *, with_folds: bool = False) -> GameCopy | None:
    """None if nothing of its truth is there."""
    partition = database.partition(game_id)
    made = partition.snapshots(game_id), partition.flags("games")[0], partition.listing()[1]
    record, rows, *folds = database.run("copy_game", (*partition.game(game_id), *made), game_id, int(with_folds))
    if not record and not rows:
        return None
    if not with_folds:
        return GameCopy(record, parse_entries(rows))
    return GameCopy(record, parse_entries(rows), as_hash(folds[0]), folds[1], bool(folds[2]))


def as_hash(flat: Sequence[bytes]) -> dict[bytes, bytes]:
    """A hash as a script returns it."""
    return dict(zip(flat[::2], flat[1::2], strict=True))
