"""The work of the queue `analysis`: jobs."""

import logging

from wight_engine import IllegalCommand
from wight_engine.types import Json
from wight_service import metrics
from wight_service.errors import Refusal
from wight_service.model.positions import Position
from wight_service.outbox.flags import MAX_DEATHS, Flag
from wight_service.service import Store
from wight_service.store.jobs import Job

logger = logging.getLogger(__name__)


def answer(store: Store, flag: Flag) -> None:
    with store.flags.claim(flag) as claims:
        if not claims:
            return
        try:
            job = store.jobs.read(flag.name)
        except Refusal:
            store.flags.lower(flag)
            return
        if claims > MAX_DEATHS:
            store.jobs.fail(job, "internal_error", f"{MAX_DEATHS} workers died at this job.")
        elif position := _position(store, job):
            _run(store, job, position)
        else:
            store.jobs.fail(job, "stale_version", "The version that this job is about is no longer in the log.")


def _position(store: Store, job: Job) -> Position | None:
    try:
        return store.tables.read(job.game, job.version, job.stamp).position
    except Refusal:
        return None


def _run(store: Store, job: Job, position: Position) -> None:
    store.jobs.start(job)
    game, asked = position.game.copy(), job.parameters
    try:
        with metrics.JOB_SECONDS.labels(asked["type"]).time():
            is_run = asked["type"] == "best_run"
            result: Json = game.best_run(asked["goal"], asked["corporation"]) if is_run else game.forecast()
    except IllegalCommand as error:
        store.jobs.fail(job, error.code, error.message)
    except Exception:  # the calculation is pure, so another attempt would only fail again
        logger.exception("A job failed.")
        metrics.TASK_FAILURES.labels("analysis").inc()
        store.jobs.fail(job, "internal_error", "The calculation failed. The worker's log says why.")
    else:
        store.jobs.finish(job, result)
        logger.info("A job is done.", extra={"type": asked["type"]})
