"""A Celery task for each queue, and what a worker does when it starts. Importing this module registers them all."""

import gc
import logging
import os
from collections.abc import Callable
from functools import cache
from typing import Any

from celery import Celery, Task, current_app, shared_task, signals

from wight_service import logs, metrics
from wight_service.actions import batch_work, deadlines, deliveries, jobs, turns, upkeep
from wight_service.errors import Unavailable
from wight_service.model.work import Work
from wight_service.outbox.broker import task_name
from wight_service.outbox.fair_queue import current_owner
from wight_service.outbox.time_sharing import SharedTask
from wight_service.service import Service
from wight_service.settings.queues import QUEUE_TERMS
from wight_service.store.server.outages import REDIS_ERRORS

WORK: dict[str, Callable[[Service, Work], None]] = {
    "games": upkeep.fold,
    "bots": turns.take_turns,
    "analysis": jobs.work_on,
    "batches": batch_work.work_on,
    "webhooks": deliveries.hand_over,
}

logger = logging.getLogger(__name__)


def attend(service: Service, work: Work, request_id: str | None = None) -> None:
    """Does one piece of work. After a failure it is still pending, and the sweep brings it back."""
    earlier, earlier_owner = logs.request_id.set(request_id), current_owner.set(work.owner)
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
        current_owner.reset(earlier_owner)


def serve_next(service: Service, queue: str) -> None:
    """Does the work that is next in a fair queue, if there is any."""
    fair_queues = service.broker.fair_queues
    try:
        ticket = fair_queues.take(queue)
    except REDIS_ERRORS as error:
        logger.warning("The broker is out of reach, and the sweep will ask again: %s", error, extra={"queue": queue})
        return
    if ticket:
        SharedTask(fair_queues, lambda each: attend(service, *each), ticket).run()


def _run(task: "Task[..., None]", names: dict[str, str | None]) -> None:
    service, queue = _service(task.app, os.getpid()), _QUEUE_OF[task.name]
    if QUEUE_TERMS[queue].is_fair:
        serve_next(service, queue)
    else:
        done = upkeep.fold_together(service, list(names)) if queue == "games" else ()
        for name, request_id in names.items():
            if name not in done:
                attend(service, Work(queue, name), request_id)


_QUEUE_OF = {task_name(queue): queue for queue in WORK}
for _name in _QUEUE_OF:
    shared_task(name=_name, bind=True)(_run)


@cache
def _service(app: Celery, process_id: int) -> Service:
    """The process id is part of the cache's key, since a forked child needs connections of its own."""
    return Service(app.conf.wight_settings)


@signals.worker_ready.connect
def _start_sweeping(sender: Any, **_: Any) -> None:
    """Each worker sweeps the queues that it works on, so there is no scheduler, and any number of replicas will do."""
    service, queues = _service(sender.app, os.getpid()), list(sender.app.amqp.queues.consume_from)
    service.sweeper.start(queues, service.settings.sweep_seconds, {"games": lambda: upkeep.expire_games(service)})
    if "games" in queues:
        upkeep.start_archiving(service)
        deadlines.start_enforcing(service)


@signals.setup_logging.connect
def _keep_our_logging(**_: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""


@signals.worker_process_init.connect
def _configure_logging(**_: Any) -> None:
    """A child that was spawned, and not forked, starts without it."""
    logs.configure(current_app.conf.wight_settings)


@signals.worker_process_init.connect
def _collect_rarely(**_: Any) -> None:
    """A fold of many games holds enough objects to start full collections, which would walk all that was imported."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
