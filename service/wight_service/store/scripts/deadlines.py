"""The scripts of deadlines, and of the time that counts for them. Each Lua file says what its script does."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from wight_service.store.scripts.base import Script, Statement
from wight_service.store.scripts.games import OnGame


class Taken(NamedTuple):
    game_id: str
    lease: int


@dataclass(kw_only=True)
class Beat(Statement):
    role: str
    fresh_ms: int
    outage_ms: int
    kept_bytes: int


@dataclass(kw_only=True)
class TakeDeadlines(Script[list[Taken]]):
    served_until: int
    lease_ms: int
    limit: int

    def parse(self, reply: Any) -> list[Taken]:
        return [Taken(game_id.decode(), int(reply[0])) for game_id in reply[1]]


@dataclass(kw_only=True)
class SettleDeadline(OnGame, Statement):
    lease: int
    wake_at: int | None
