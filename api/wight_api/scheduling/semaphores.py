"""A bound on how much one sender has under way."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class SenderSemaphore:
    """So many requests of each sender go on at once, and the rest queue."""

    def __init__(self, each: int) -> None:
        self._each, self._lock = each, threading.Lock()
        self._going: dict[str, int] = {}
        self._queued: dict[str, deque[threading.Event]] = {}

    def wanted(self, sender: str) -> int:
        """How many of the sender's requests go on or queue."""
        return self._going.get(sender, 0) + len(self._queued.get(sender, ()))

    @contextmanager
    def take(self, sender: str) -> Iterator[None]:
        self.acquire(sender)
        try:
            yield
        finally:
            self.release(sender)

    def acquire(self, sender: str) -> None:
        with self._lock:
            if (going := self._going.get(sender, 0)) < self._each:
                self._going[sender] = going + 1
                return
            self._queued.setdefault(sender, deque()).append(turn := threading.Event())
        try:
            turn.wait()
        except BaseException:
            with self._lock:
                if is_queued := not turn.is_set():
                    self._queued[sender].remove(turn)
            if not is_queued:
                self.release(sender)
            raise

    def release(self, sender: str) -> None:
        with self._lock:
            if queued := self._queued.get(sender):
                queued.popleft().set()  # its place passes straight on
            elif self._going[sender] > 1:
                self._going[sender] -= 1
            else:
                del self._going[sender]
                self._queued.pop(sender, None)
