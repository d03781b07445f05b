"""The work of the queue `analysis`: jobs."""

import logging

from wight_engine import IllegalCommand
from wight_engine.types import Json
from wight_service import metrics
from wight_service.errors import Refusal
from wight_service.model.positions import Position
from wight_service.outbox.pending import MAX_DEATHS, Work
from wight_service.service import Service
from wight_service.store.jobs import Job

logger = logging.getLogger(__name__)


def answer(service: Service, work: Work) -> None:
    with service.outbox.claim(work) as claims:
        if not claims:
            return
        try:
            job = service.jobs.read(work.name)
        except Refusal:
            service.outbox.discard(work)
            return
        if claims > MAX_DEATHS:
            service.jobs.fail(job, "internal_error", f"{MAX_DEATHS} workers died at this job.")
        elif position := _position(service, job):
            _run(service, job, position)
        else:
            service.jobs.fail(job, "stale_version", "The version that this job is about is no longer in the log.")


def _position(service: Service, job: Job) -> Position | None:
    try:
        return service.hosted_games.read(job.game, job.version, job.stamp).position
    except Refusal:
        return None


def _run(service: Service, job: Job, position: Position) -> None:
    service.jobs.start(job)
    game, asked = position.game.copy(), job.parameters
    try:
        with metrics.JOB_SECONDS.labels(asked["type"]).time():
            is_run = asked["type"] == "best_run"
            result: Json = game.best_run(asked["goal"], asked["corporation"]) if is_run else game.forecast()
    except IllegalCommand as error:
        service.jobs.fail(job, error.code, error.message)
    except Exception:  # the calculation is pure, so another attempt would only fail again
        logger.exception("A job failed.")
        metrics.TASK_FAILURES.labels("analysis").inc()
        service.jobs.fail(job, "internal_error", "The calculation failed. The worker's log says why.")
    else:
        service.jobs.finish(job, result)
        logger.info("A job is done.", extra={"type": asked["type"]})
