"""A bound on how much one sender has under way."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager


class SenderSemaphore:
    """So many requests of each sender go on at once, and the rest queue."""

    def __init__(self, each: int) -> None:
        self._each, self._lock = each, threading.Lock()
        self._free: dict[str, threading.Semaphore] = {}
        self._wanted: Counter[str] = Counter()

    def wanted(self, sender: str) -> int:
        """How many of the sender's requests go on or queue."""
        return self._wanted[sender]

    @contextmanager
    def take(self, sender: str) -> Iterator[None]:
        with self._lock:
            self._wanted[sender] += 1
            free = self._free.setdefault(sender, threading.Semaphore(self._each))
        try:
            with free:
                yield
        finally:
            with self._lock:
                self._wanted[sender] -= 1
                if not self._wanted[sender]:
                    del self._wanted[sender], self._free[sender]
