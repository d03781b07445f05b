"""Storing and reading jobs."""

from typing import Literal

import orjson

from wight.languages.storing import messages_in, restore_messages
from wight.types import Curve, JobResult
from wight_engine.types import Json
from wight_engine.wording import params_of, say
from wight_service.errors import no_such
from wight_service.model.jobs import Job
from wight_service.model.work import Notify, Work
from wight_service.store.jobs.scripts import AdvanceJob, Requested, RequestJob
from wight_service.store.keys import Key, digest, in_partition_of
from wight_service.store.server.database import Database
from wight_service.store.upgrades import Upgrade, latest_format, upgraded

# The steps that bring a stored `question` from each format to the next.
UPGRADES: list[Upgrade] = []


class Jobs:
    def __init__(self, database: Database, notify: Notify) -> None:
        self._database, self._notify = database, notify
        self._lifetime_ms = database.settings.job_ttl_seconds * 1000

    def add(
        self, game_id: str, version: int, stamp: str, parameters: Json, most_open: int, *, has_room: bool
    ) -> tuple[str, Requested]:
        """Gives the job's id, which depends only on the position and the parameters, and what became of the job."""
        # Without the last part it could be the id of an earlier release's job, whose result has only English.
        job_id = in_partition_of(game_id, digest(game_id, version, stamp, sorted(parameters.items()), "messages"))
        question = {"game": game_id, "version": version, "stamp": stamp, "parameters": parameters}
        request = RequestJob(
            job_id=job_id,
            game_id=game_id,
            lifetime_ms=self._lifetime_ms,
            question=orjson.dumps(question | {"format": latest_format(UPGRADES)}),
            most_open=most_open,
            has_room=has_room,
        )
        outcome = self._database.run(request)
        if outcome is Requested.QUEUED:
            self._notify(Work("analysis", job_id))
        if outcome in (Requested.QUEUED, Requested.KNOWN):
            self._database.confirm("job", job_id)
        return job_id, outcome

    def read(self, job_id: str) -> Job:
        """Raises Refusal if there is no such job or it has expired, and Unavailable if a later release stored it."""
        stored = self._database.client.hgetall(self._database.partition(job_id).name(Key.job, job_id))
        if not stored:
            raise no_such("job")
        question, answer = upgraded(stored[b"question"], UPGRADES, say("a job")), orjson.loads(stored[b"answer"])
        restore_messages(answer, answer.get("messages", []))
        return Job(
            id=job_id,
            game=question["game"],
            version=question["version"],
            stamp=question["stamp"],
            parameters=question["parameters"],
            status=stored[b"status"].decode(),
            expires_at=int(stored[b"expires_at"]),
            progress=1.0 if stored[b"status"] == b"done" else answer.get("progress", 0.0),
            curve=answer.get("curve"),
            result=answer.get("result"),
            error=answer.get("error"),
        )

    def start(self, job: Job) -> None:
        self._advance(job, "running", {})

    def report(self, job: Job, progress: float, curve: Curve | None) -> None:
        self._advance(job, "running", {"progress": progress, "curve": curve})

    def finish(self, job: Job, result: JobResult) -> None:
        self._advance(job, "done", {"result": result})

    def fail(self, job: Job, code: str, message: str) -> None:
        self._advance(job, "failed", {"error": {"code": code, "message": message, "params": params_of(message)}})

    def _advance(self, job: Job, status: Literal["running", "done", "failed"], answer: Json) -> None:
        stored = orjson.dumps(answer | {"messages": messages_in(answer)})  # one job serves every language
        advance = AdvanceJob(
            job_id=job.id, game_id=job.game, lifetime_ms=self._lifetime_ms, status=status, answer=stored
        )
        self._database.run(advance)
