"""The threads of a worker that wait for receivers, so that a slow receiver holds up only its own notices."""

import logging
import threading
from collections import Counter
from collections.abc import Callable

MOST_THREADS = 256
THREADS_FOR_ONE = 4
# Webhooks whose last attempt failed share these, which keeps the rest for those that work.
THREADS_FOR_FAILING = 128
MOST_WAITING_FOR_ONE = 200

logger = logging.getLogger(__name__)


class Couriers:
    """Work that it turns away or dies with is still in the outbox, and the next sweep brings it again."""

    def __init__(self) -> None:
        self._lock = threading.Condition()
        self._waiting: dict[str, dict[str, Callable[[], None]]] = {}
        self._threads: Counter[str] = Counter()

    def accept(self, webhook_id: str, name: str, deliver: Callable[[], None], is_failing: bool, in_turn: bool) -> None:
        with self._lock:
            has_room = self._threads.total() < (THREADS_FOR_FAILING if is_failing else MOST_THREADS)
            if not has_room and webhook_id not in self._threads:
                return
            waiting = self._waiting.setdefault(webhook_id, {})
            if len(waiting) < MOST_WAITING_FOR_ONE:
                waiting[name] = deliver
            if has_room and self._threads[webhook_id] < (1 if is_failing or in_turn else THREADS_FOR_ONE):
                threading.Thread(target=self._run, args=(webhook_id,), name="courier", daemon=True).start()
                self._threads[webhook_id] += 1

    def join(self) -> None:
        """Returns when nothing is being delivered."""
        with self._lock:
            self._lock.wait_for(lambda: not self._threads)

    def _run(self, webhook_id: str) -> None:
        while deliver := self._next(webhook_id):
            try:
                deliver()
            except Exception as error:  # whatever it was, the webhook's other notices must go
                logger.error("A delivery failed, and will be tried again: %r", error)

    def _next(self, webhook_id: str) -> Callable[[], None] | None:
        with self._lock:
            if waiting := self._waiting[webhook_id]:
                return waiting.pop(next(iter(waiting)))
            self._threads[webhook_id] -= 1
            if not self._threads[webhook_id]:
                del self._threads[webhook_id], self._waiting[webhook_id]
                self._lock.notify_all()
            return None
