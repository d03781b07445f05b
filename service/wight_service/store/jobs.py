"""Jobs: calculations too slow for a request. One game, stamp and set of parameters is one job."""

from dataclasses import dataclass
from typing import Literal

import orjson

from wight_engine.types import Json
from wight_service.errors import Refusal, no_such
from wight_service.model.hosted_game import HostedGame
from wight_service.outbox.pending import Notify, Work
from wight_service.store.database import Database
from wight_service.store.keys import digest, in_partition_of
from wight_service.store.scripts.jobs import AdvanceJob, Requested, RequestJob


@dataclass(frozen=True)
class Job:
    id: str
    game: str
    version: int
    stamp: str
    parameters: Json
    status: str
    expires_at: int
    result: Json | None = None
    error: Json | None = None

    @property
    def is_open(self) -> bool:
        return self.status in ("queued", "running")


class Jobs:
    def __init__(self, database: Database, notify: Notify) -> None:
        self._database, self._notify = database, notify

    def request(self, hosted: HostedGame, parameters: Json) -> Job:
        """The job for this position: a new one if there is none, or it had failed. Raises Refusal."""
        settings, at = self._database.settings, hosted.position
        job_id = in_partition_of(hosted.id, digest(hosted.id, at.version, at.stamp, sorted(parameters.items())))
        question = {"game": hosted.id, "version": at.version, "stamp": at.stamp, "parameters": parameters}
        request = RequestJob(
            job_id=job_id,
            game_id=hosted.id,
            lifetime_ms=settings.job_ttl_seconds * 1000,
            question=orjson.dumps(question),
            most_open=settings.max_open_jobs,
        )
        outcome = self._database.run(request)
        if outcome is Requested.GAME_GONE:
            raise no_such("game")
        if outcome is Requested.TOO_MANY:
            message = f"This game already has {settings.max_open_jobs} jobs queued or running."
            raise Refusal("too_many_jobs", message)
        if outcome is Requested.QUEUED:
            self._notify(Work("analysis", job_id))
        self._database.confirm("job", job_id)
        return self.read(job_id)

    def read(self, job_id: str) -> Job:
        """Raises Refusal if there is no such job, or it has expired."""
        stored = self._database.client.hgetall(self._database.partition(job_id).key("job", job_id))
        if not stored:
            raise no_such("job")
        state = {"status": stored[b"status"].decode(), "expires_at": int(stored[b"expires_at"])}
        return Job(job_id, **orjson.loads(stored[b"question"]), **state, **orjson.loads(stored[b"answer"]))

    def start(self, job: Job) -> None:
        self._advance(job, "running", {})

    def finish(self, job: Job, result: Json) -> None:
        self._advance(job, "done", {"result": result})

    def fail(self, job: Job, code: str, message: str) -> None:
        self._advance(job, "failed", {"error": {"code": code, "message": message}})

    def _advance(self, job: Job, status: Literal["running", "done", "failed"], answer: Json) -> None:
        lifetime = self._database.settings.job_ttl_seconds * 1000
        self._database.run(
            AdvanceJob(
                job_id=job.id, game_id=job.game, lifetime_ms=lifetime, status=status, answer=orjson.dumps(answer)
            )
        )
