"""The scripts that claim and settle notices."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from wight_service.store.log.scripts import (
    OnGame,
)
from wight_service.store.script import KeyOf, Script, Statement


class Claimed(NamedTuple):
    token: str
    failures: int


@dataclass(kw_only=True)
class OnNotice:
    name: str

    @property
    def home(self) -> str:
        return self.name


@dataclass(kw_only=True)
class ClaimNotice(OnNotice, Script[Claimed | None]):
    lock_ms: int

    def parse(self, reply: Any) -> Claimed | None:
        return Claimed(reply[0].decode(), reply[1]) if reply else None


@dataclass(kw_only=True)
class SettleNotice(OnNotice, Statement):
    token: str
    failures: int
    retry_ms: int | None


@dataclass(kw_only=True)
class AddReminders(OnGame, Statement):
    followers: list[tuple[KeyOf]]
    kind: str
    token: str
    wait_ms: int


@dataclass(kw_only=True)
class OnReceiver:
    address_digest: str
    host_digest: str

    @property
    def home(self) -> str:
        return self.host_digest


@dataclass(kw_only=True)
class ReserveReceiver(OnReceiver, Script[int]):
    reserve_ms: int | None

    def parse(self, reply: Any) -> int:
        return int(reply)


@dataclass(kw_only=True)
class ReleaseReceiver(OnReceiver, Statement):
    pause_ms: int
    is_for_host: bool
