"""The sweep: sending again the tasks that were lost, and deleting the games that have expired."""

import logging
import threading
import time
from collections.abc import Sequence

from wight_service.service import Service

# While a queue has a backlog, the task for old work is more likely to be waiting in it than lost.
BACKLOG_PATIENCE_SECONDS = {"games": 20, "bots": 20, "analysis": 60, "batches": 300}
# A fold's task is held back for a moment on purpose.
PATIENCE_SECONDS = 2

logger = logging.getLogger(__name__)


def sweep(service: Service, queue: str) -> int:
    """Says how many tasks it sent again. Raises if the store or the broker is away."""
    patience = BACKLOG_PATIENCE_SECONDS[queue] if service.broker.depth(queue) else PATIENCE_SECONDS
    sent = 0
    for work in service.outbox.overdue(queue, patience):
        service.notify(work)
        sent += 1
    return sent


def start(service: Service, queues: Sequence[str]) -> None:
    threading.Thread(target=_sweep_forever, args=(service, queues), name="sweep", daemon=True).start()


def _sweep_forever(service: Service, queues: Sequence[str]) -> None:
    while True:
        for queue in queues:
            try:
                if sent := sweep(service, queue):
                    logger.info("The sweep sent tasks again.", extra={"queue": queue, "tasks": sent})
                if queue == "games" and (deleted := service.games.expire()):
                    logger.info("Games expired.", extra={"games": deleted})
            except Exception as error:  # whatever it was, the next sweep must come
                logger.warning("The sweep failed: %r", error, extra={"queue": queue})
        time.sleep(service.settings.sweep_seconds)
