"""The scripts that store jobs."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal

from wight_service.store.keys import channel
from wight_service.store.script import Script, Statement


@dataclass(kw_only=True)
class OnJob:
    job_id: str
    game_id: str
    lifetime_ms: int

    @property
    def home(self) -> str:
        return self.job_id

    @property
    def channel(self) -> str:
        return channel(self.job_id)


class Requested(Enum):
    QUEUED = b"queued"
    KNOWN = b"known"
    GAME_GONE = b"gone"
    FULL = b"full"
    TOO_MANY = b"too many"


@dataclass(kw_only=True)
class RequestJob(OnJob, Script[Requested]):
    question: bytes
    most_open: int
    has_room: bool

    def parse(self, reply: Any) -> Requested:
        return Requested(reply)


@dataclass(kw_only=True)
class AdvanceJob(OnJob, Statement):
    status: Literal["running", "done", "failed"]
    answer: bytes
