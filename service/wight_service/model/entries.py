"""One entry of a game's log."""

from dataclasses import dataclass
from typing import Literal, Self

from wight_engine import Game
from wight_engine.types import Json
from wight_service.errors import Unavailable
from wight_service.store.codec import FORMAT, pack, unpack
from wight_service.store.database import now_ms
from wight_service.store.keys import new_stamp

By = Literal["host", "seat", "bot", "order"]
PEOPLE = ("host", "seat")


@dataclass(frozen=True, slots=True)
class Entry:
    """The fields of the stream. `data` is the packed body, which a walk along `parent` need not open."""

    version: int
    stamp: str
    parent: int | None
    data: bytes

    @classmethod
    def created(cls, game: Game) -> Self:
        setup = {"players": game.players, "options": game.options, "revision": game.revision, "format": FORMAT}
        body = {"kind": "created", "at": now_ms(), **setup, "events": game.opening_events()}
        return cls(0, new_stamp(), None, pack(body))

    @classmethod
    def of(cls, version: int, parent: int, body: Json) -> Self:
        return cls(version, new_stamp(), parent, pack(body))

    @classmethod
    def from_stream(cls, entry_id: bytes, stamp: bytes, parent: bytes, data: bytes) -> Self:
        return cls(int(entry_id.partition(b"-")[0]), stamp.decode(), int(parent) if parent else None, data)

    @property
    def is_rewind(self) -> bool:
        """A command continues the entry before it, and a rewind never does."""
        return self.parent not in (None, self.version - 1)

    def to_stream(self) -> tuple[str, int | str, bytes]:
        return self.stamp, "" if self.parent is None else self.parent, self.data

    def body(self) -> Json:
        """`kind`, `at`, `events` and what the kind adds. Raises Unavailable if the bytes are damaged."""
        try:
            body: Json = unpack(self.data)
        except ValueError as error:
            raise damaged(self.version, error) from error
        return body


def command_body(by: By, player: str | None, command: Json, events: list[Json]) -> Json:
    return {"kind": "command", "at": now_ms(), "by": by, "player": player, "command": command, "events": events}


def rewind_body(by: By, player: str | None, is_undo: bool) -> Json:
    return {"kind": "rewind", "at": now_ms(), "by": by, "player": player, "undo": is_undo, "events": []}


def damaged(version: int, cause: object) -> Unavailable:
    return Unavailable("damaged_game", f"Entry {version} of this game's log cannot be played: {cause}")
