"""A job: a calculation about one position that is too slow for a request."""

from dataclasses import dataclass
from typing import cast

from wight.types import Curve, JobResult, JobType
from wight_engine.types import Json


@dataclass(frozen=True)
class Job:
    """`parameters` are the job's `type` and whatever that type takes, with the defaults filled in."""

    id: str
    game: str
    version: int
    stamp: str
    parameters: Json
    status: str
    expires_at: int
    progress: float = 0.0
    curve: Curve | None = None
    result: JobResult | None = None
    error: Json | None = None

    @property
    def type(self) -> JobType:
        return cast(JobType, self.parameters["type"])

    @property
    def is_open(self) -> bool:
        return self.status in ("queued", "running")
