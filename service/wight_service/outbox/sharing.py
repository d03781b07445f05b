"""Sharing a worker's process, so that one owner's long game or job does not keep the others waiting for its end."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from wight_service.outbox.lines import Lines, Turn
from wight_service.store.outages import REDIS_ERRORS

# Work that has waited this long has found no free process.
PATIENCE_SECONDS = 0.1
MOST_OWNERS = 4
# An owner who has had this long of a task starts nothing more in it, so that the task comes to an end.
ALLOWANCE_SECONDS = 20
# No guest starts later than this, which leaves it most of the task's time limit.
OPEN_SECONDS = 600


class SharedTask:
    """Does one turn. While that lasts, other owners' waiting work runs beside it as guests, on a thread each.

    Python divides the processor between the threads, so the work itself need not know how to pause.
    """

    def __init__(self, lines: Lines, attend: Callable[[Turn], None], first: Turn) -> None:
        self._lines, self._attend, self._first = lines, attend, first
        self._lock = threading.Lock()
        self._present = {first.work.owner}
        self._spent: dict[str | None, float] = defaultdict(float)
        self._deserted = threading.Event()

    def run(self) -> None:
        """Returns when the first turn and every guest's have ended."""
        door = threading.Thread(target=self._admit_guests, name="door", daemon=True)
        door.start()
        try:
            self._serve(self._first)
        finally:
            door.join()

    def _serve(self, turn: Turn) -> None:
        started = time.monotonic()
        try:
            self._attend(turn)
        finally:
            with self._lock:
                self._spent[turn.work.owner] += time.monotonic() - started
                self._present.remove(turn.work.owner)
                if not self._present:
                    self._deserted.set()

    def _admit_guests(self) -> None:
        closes_at = time.monotonic() + OPEN_SECONDS
        while not self._deserted.wait(PATIENCE_SECONDS):
            with self._lock, suppress(*REDIS_ERRORS):
                if 0 < len(self._present) < MOST_OWNERS and time.monotonic() < closes_at:
                    self._admit_guest()

    def _admit_guest(self) -> None:
        served = self._present | {owner for owner, seconds in self._spent.items() if seconds >= ALLOWANCE_SECONDS}
        if turn := self._lines.take(self._first.work.queue, served, PATIENCE_SECONDS):
            self._present.add(turn.work.owner)
            threading.Thread(target=self._serve, args=(turn,), name="guest", daemon=True).start()
