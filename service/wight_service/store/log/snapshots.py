"""A position as bytes. A snapshot only saves replaying the log, so one that cannot be read is ignored."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from wight_engine import Game, InvalidSetup
from wight_engine.types import Json
from wight_service.model.callers import PEOPLE, By, Caller
from wight_service.model.entries import Redo
from wight_service.model.positions import Decision, Position
from wight_service.store.log.codec import FORMAT, pack, unpack
from wight_service.store.log.entries import StoredEntry


class _Snapshot(TypedDict):
    at: int
    last_decision: tuple[str, int] | None
    redo: NotRequired[tuple[int, By, str | None] | None]
    moved_for: NotRequired[list[str]]
    time_used: NotRequired[Mapping[str, int]]
    game: Json


def snapshot_of(position: Position) -> bytes:
    decision, redo = position.last_decision, position.redo
    data = _Snapshot(
        at=position.at,
        last_decision=(decision.player, decision.version) if decision else None,
        redo=(redo.to, redo.caller.by, redo.caller.player) if redo else None,
        moved_for=sorted(position.moved_for),
        time_used=position.time_used,
        game=position.game.snapshot(),
    )
    return _label(position.version, position.stamp) + pack(data)


def position_from(snapshot: bytes, entry: StoredEntry) -> Position | None:
    """None if the snapshot is of another entry, or cannot be read."""
    if not snapshot.startswith(label := _label(entry.version, entry.stamp)):
        return None
    try:
        data: _Snapshot = unpack(snapshot[len(label) :])
        decision = data["last_decision"]
        return Position(
            entry.version,
            entry.stamp,
            data["at"],
            Game.restore(data["game"]),
            last_decision=Decision(*decision) if decision else None,
            redo=_redo(data, entry),
            moved_for=frozenset(data.get("moved_for", ())),
            time_used=data.get("time_used", {}),
        )
    except (ValueError, TypeError, KeyError, InvalidSetup):
        return None


def _redo(data: _Snapshot, entry: StoredEntry) -> Redo | None:
    """Snapshots with no `redo` forgot one at any move. Raises ValueError where only the log can tell."""
    if "redo" in data:
        return Redo(redo[0], Caller(*redo[1:])) if (redo := data["redo"]) else None
    body = (unpacked := entry.unpacked()).body
    if body["kind"] == "command" and body["by"] not in PEOPLE:
        raise ValueError("a redo may have outlasted this move")
    return unpacked.redo


def _label(version: int, stamp: str) -> bytes:
    return f"{FORMAT} {version} {stamp} ".encode()
