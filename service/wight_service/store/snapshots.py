"""A position as bytes. A snapshot only saves replaying the log, so one that cannot be read is ignored."""

from typing import NotRequired, TypedDict

from wight_engine import Game, InvalidSetup
from wight_engine.types import Json
from wight_service.model.callers import By, Caller
from wight_service.model.entries import Redo
from wight_service.model.positions import Decision, Position
from wight_service.store.codec import FORMAT, pack, unpack
from wight_service.store.entries import StoredEntry


class _StoredCaller(TypedDict):
    by: By
    player: str | None


class _Snapshot(TypedDict):
    at: int
    last_decision: tuple[str, int] | None
    undone_by: _StoredCaller | None
    redo_to: NotRequired[int]
    game: Json


def snapshot_of(position: Position) -> bytes:
    decision, redo = position.last_decision, position.redo
    data = _Snapshot(
        at=position.at,
        last_decision=(decision.player, decision.version) if decision else None,
        undone_by={"by": redo.caller.by, "player": redo.caller.player} if redo else None,
        game=position.game.snapshot(),
    )
    if redo:
        data["redo_to"] = redo.to
    return _label(position.version, position.stamp) + pack(data)


def position_from(snapshot: bytes, entry: StoredEntry) -> Position | None:
    """None if the snapshot is of another entry, or cannot be read."""
    if not snapshot.startswith(label := _label(entry.version, entry.stamp)):
        return None
    try:
        data: _Snapshot = unpack(snapshot[len(label) :])
        decision, caller = data["last_decision"], data["undone_by"]
        redo_to = data.get("redo_to", entry.version - 1)
        return Position(
            entry.version,
            entry.stamp,
            data["at"],
            Game.restore(data["game"]),
            last_decision=Decision(*decision) if decision else None,
            redo=Redo(redo_to, Caller(caller["by"], caller["player"])) if caller else None,
        )
    except (ValueError, TypeError, KeyError, InvalidSetup):
        return None


def _label(version: int, stamp: str) -> bytes:
    return f"{FORMAT} {version} {stamp} ".encode()
