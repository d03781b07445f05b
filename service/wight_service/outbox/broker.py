"""Celery's side of Redis: its configuration, the sending of tasks, and the length of the queues.

The task of the queue `games` is called `wight.games`, and so on. Its one argument maps the name of each piece of
pending work to the id of the request that caused it. A task of a fair queue names nothing: its worker does
whichever work is next there.
"""

import logging
import threading
import time
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from celery import Celery

from wight_service import logs
from wight_service.model.work import Work
from wight_service.outbox.fair_queue import FairQueues, Ticket, current_owner
from wight_service.outbox.full_server import go_on_when_full
from wight_service.settings import QUEUES, Settings
from wight_service.settings.queues import QUEUE_TERMS
from wight_service.store.server.connection import connect_broker

TASK_SECONDS = 1800
FOLD_DELAY_SECONDS = 1.0
NAMES_IN_A_TASK = 100

logger = logging.getLogger(__name__)


def task_name(queue: str) -> str:
    return f"wight.{queue}"


def celery_app(settings: Settings) -> Celery:
    """A Celery app with no tasks, set up alike for those who send and those who work."""
    go_on_when_full()
    config = settings.broker_address.celery_config()
    timeout = settings.redis_timeout_seconds
    config["broker_transport_options"] |= {
        # Acknowledgements stay in the worker. The sweep brings a lost task back far sooner than Celery would, and an
        # acknowledgement that fails while the broker is down would hold its prefetch slot for good.
        "ack_emulation": False,
        "socket_timeout": max(timeout, 5),  # longer than a worker's BRPOP
        "socket_connect_timeout": timeout,
    }
    app = Celery("wight", set_as_current=False)
    app.conf.update(
        **config,
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_acks_late=True,
        task_soft_time_limit=TASK_SECONDS,
        task_time_limit=TASK_SECONDS + 30,
        task_publish_retry=False,
        task_default_queue=QUEUES[0],
        task_queues={queue: {"exchange": queue, "routing_key": queue} for queue in QUEUES},
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        broker_connection_timeout=timeout,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
    )
    return app


class Broker:
    """Sends tasks from a thread of its own, so that a broker that is down neither fails nor slows a request."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.fair_queues = FairQueues(lambda: self._client)
        self._lock = threading.Lock()
        self._pending: dict[str, dict[str, Ticket]] = {queue: {} for queue in QUEUES}
        self._folds_due = 0.0
        self._woken = threading.Event()
        self._sender: threading.Thread | None = None
        self._is_down = False

    def notify(self, work: Work) -> None:
        """Asks for a task. Folds wait a moment, so that one task covers many commands and many games."""
        ticket = Ticket(replace(work, owner=work.owner or current_owner.get()), logs.request_id.get())
        with self._lock:
            pending = self._pending[work.queue]
            if work.queue != "games" or not pending:
                self._woken.set()
            if work.queue == "games" and not pending:
                self._folds_due = time.monotonic() + FOLD_DELAY_SECONDS
            pending.setdefault(work.name, ticket)
            if self._sender is None:
                self._sender = threading.Thread(target=self._send_forever, name="broker", daemon=True)
                self._sender.start()

    def depth(self, queue: str) -> int:
        """How many tasks wait in a queue. Raises REDIS_ERRORS."""
        return int(self._client.llen(queue))

    @cached_property
    def _client(self) -> Any:
        return connect_broker(self._settings)

    def _send_forever(self) -> None:
        logs.request_id.set(None)
        app = celery_app(self._settings)
        app.conf.broker_transport_options["max_retries"] = 0
        while True:
            self._woken.wait(max(0.0, self._folds_due - time.monotonic()) if self._pending["games"] else None)
            self._woken.clear()
            self._send(app, self._take())

    def _take(self) -> list[tuple[str, list[Ticket]]]:
        tasks = []
        with self._lock:
            for queue, pending in self._pending.items():
                if queue != "games" or time.monotonic() >= self._folds_due:
                    entries, size = iter(pending.values()), 1 if QUEUE_TERMS[queue].is_fair else NAMES_IN_A_TASK
                    while tickets := list(islice(entries, size)):
                        tasks.append((queue, tickets))
                    pending.clear()
        return tasks

    def _send(self, app: Celery, tasks: list[tuple[str, list[Ticket]]]) -> None:
        try:
            for queue, tickets in tasks:
                is_fair = QUEUE_TERMS[queue].is_fair
                if not is_fair or self.fair_queues.join(tickets[0]):
                    names = {} if is_fair else {work.name: request_id for work, request_id in tickets}
                    app.send_task(task_name(queue), [names], queue=queue, ignore_result=True)
                self._is_down = False
        except Exception as error:  # kombu raises many kinds, and the work stays in the outbox in any case
            if not self._is_down:
                logger.warning("The broker takes no tasks; the sweep will send them again: %r", error)
            self._is_down = True
