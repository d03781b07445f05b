"""Sharing a worker's process, so that one owner's long game or job does not keep the others waiting for its end."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from wight_service.outbox.fair_queue import FairQueues, Ticket
from wight_service.store.server.outages import REDIS_ERRORS

# Work that has waited this long has found no free process.
PATIENCE_SECONDS = 0.1
MOST_OWNERS = 4
# An owner who has had this long of a task starts nothing more in it, so that the task comes to an end.
ALLOWANCE_SECONDS = 20
# No other work starts later than this, which leaves it most of the task's time limit.
OPEN_SECONDS = 600


class SharedTask:
    """Does one piece of work. While that lasts, other owners' waiting work runs beside it, on a thread each.

    Python divides the processor between the threads, so the work itself need not know how to pause.
    """

    def __init__(self, fair_queues: FairQueues, attend: Callable[[Ticket], None], first: Ticket) -> None:
        self._fair_queues, self._attend, self._first = fair_queues, attend, first
        self._lock = threading.Lock()
        self._present = {first.work.owner}
        self._spent: dict[str | None, float] = defaultdict(float)
        self._idle = threading.Event()

    def run(self) -> None:
        """Returns when the first piece of work and all that ran beside it have ended."""
        scheduler = threading.Thread(target=self._schedule, name="scheduler", daemon=True)
        scheduler.start()
        try:
            self._serve(self._first)
        finally:
            scheduler.join()

    def _serve(self, ticket: Ticket) -> None:
        started = time.monotonic()
        try:
            self._attend(ticket)
        finally:
            with self._lock:
                self._spent[ticket.work.owner] += time.monotonic() - started
                self._present.remove(ticket.work.owner)
                if not self._present:
                    self._idle.set()

    def _schedule(self) -> None:
        closes_at = time.monotonic() + OPEN_SECONDS
        while not self._idle.wait(PATIENCE_SECONDS):
            with self._lock, suppress(*REDIS_ERRORS):
                if 0 < len(self._present) < MOST_OWNERS and time.monotonic() < closes_at:
                    self._start_next()

    def _start_next(self) -> None:
        served = self._present | {owner for owner, seconds in self._spent.items() if seconds >= ALLOWANCE_SECONDS}
        if ticket := self._fair_queues.take(self._first.work.queue, served, PATIENCE_SECONDS):
            self._present.add(ticket.work.owner)
            threading.Thread(target=self._serve, args=(ticket,), name="work", daemon=True).start()
