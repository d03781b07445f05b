"""The scripts that find the deadlines that are due."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from wight_service.store.log.scripts import OnGame
from wight_service.store.script import Script, Statement


class Taken(NamedTuple):
    game_id: str
    lock: int


@dataclass(kw_only=True)
class Beat(Statement):
    role: str
    fresh_ms: int
    outage_ms: int
    kept_bytes: int


@dataclass(kw_only=True)
class TakeDeadlines(Script[list[Taken]]):
    served_until: int
    lock_ms: int
    limit: int

    def parse(self, reply: Any) -> list[Taken]:
        return [Taken(game_id.decode(), int(reply[0])) for game_id in reply[1]]


@dataclass(kw_only=True)
class SettleDeadline(OnGame, Statement):
    lock: int
    wake_at: int | None
