"""The scripts that read the listing."""

from dataclasses import dataclass
from typing import Any

from wight_service.store.log.scripts import AsRead
from wight_service.store.script import Script


@dataclass(kw_only=True)
class Listed:
    """A game's row of the listing."""

    summary: bytes
    members: str
    touched_at: int


@dataclass(kw_only=True)
class ReadRow(AsRead, Script[bytes | None]):
    def parse(self, reply: Any) -> bytes | None:
        return None if reply is None else bytes(reply[0])


@dataclass(kw_only=True)
class ListGames(Script[list[bytes]]):
    """`before` is a place in the listing."""

    scope: str
    facets: list[tuple[str]]
    before: str
    limit: int

    def parse(self, reply: Any) -> list[bytes]:
        return list(reply)


@dataclass(kw_only=True)
class ReadSummaries(Script[list[bytes]]):
    game_ids: list[tuple[str]]

    def parse(self, reply: Any) -> list[bytes]:
        return list(reply)
