"""The Celery application: a task for each queue, and the sweep."""

import logging
import os
from collections.abc import Callable
from functools import cache
from typing import Any

from celery import Celery, signals

from wight_service import logs, metrics
from wight_service.actions import turns
from wight_service.errors import Unavailable
from wight_service.outbox import sweep
from wight_service.outbox.broker import celery_app, task_name
from wight_service.outbox.pending import Work
from wight_service.service import Service
from wight_service.settings import Settings
from wight_service.store.outages import REDIS_ERRORS
from wight_worker import analysis, batches, folds

WORK: dict[str, Callable[[Service, Work], None]] = {
    "games": folds.fold,
    "bots": turns.take_turns,
    "analysis": analysis.answer,
    "batches": batches.work_on,
}

logger = logging.getLogger(__name__)


def create_app(settings: Settings | None = None) -> Celery:
    """Each worker sweeps the queues that it works on, so there is no beat, and any number of replicas will do."""
    settings = settings or Settings.from_env()
    app = celery_app(settings)
    service_of = cache(lambda _pid: Service(settings))  # a forked child needs its own

    def declare(queue: str) -> None:
        @app.task(name=task_name(queue), shared=False)
        def task(names: dict[str, str | None]) -> None:
            for name, request_id in names.items():
                attend(service_of(os.getpid()), Work(queue, name), request_id)

    for queue in WORK:
        declare(queue)

    def start_sweeping(sender: Any, **_: Any) -> None:
        if sender.app is app:
            sweep.start(service_of(os.getpid()), list(sender.app.amqp.queues.consume_from))

    signals.worker_ready.connect(start_sweeping, weak=False)
    return app


def attend(service: Service, work: Work, request_id: str | None = None) -> None:
    """Does one piece of work. After a failure it is still pending, and the sweep brings it back."""
    earlier = logs.request_id.set(request_id)
    # Only the start of the name: whoever knows a whole id can read the game.
    facts = {"queue": work.queue, "flag": work.name[:8]}
    try:
        WORK[work.queue](service, work)
        logger.debug("A task ran.", extra=facts)
    except Exception as error:
        metrics.TASK_FAILURES.labels(work.queue).inc()
        is_outage = isinstance(error, (*REDIS_ERRORS, Unavailable))
        logger.error("A task failed, and will be tried again: %r", error, exc_info=not is_outage, extra=facts)
    finally:
        logs.request_id.reset(earlier)
