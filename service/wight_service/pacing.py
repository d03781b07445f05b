"""Taking turns in an API process, which serves all its clients on one thread."""

import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from wight_service.shares import await_share

Item = TypeVar("Item")

TURN_SECONDS = 0.001


class Pacer:
    """Call it between steps, and every millisecond it lets the other requests have a turn."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def __call__(self, *_: object) -> None:
        if time.monotonic() - self._since > TURN_SECONDS:
            time.sleep(1e-6)  # gevent does not look at its sockets on every sleep(0)
            await_share()
            self._since = time.monotonic()


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with a turn for the other requests now and then."""
    pace = Pacer()
    for item in items:
        yield item
        pace()


class Places:
    """So many requests of each sender go on at once, and the rest queue."""

    def __init__(self, each: int) -> None:
        self._each, self._lock = each, threading.Lock()
        self._free: dict[str, threading.Semaphore] = {}
        self._wanted: Counter[str] = Counter()

    def wanted(self, sender: str) -> int:
        """How many of the sender's requests have a place or queue for one."""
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


_admission: ContextVar[ExitStack | None] = ContextVar("admission", default=None)


class Admissions:
    """Lets a few requests of each sender into the process at a time.

    Time is charged only once it is spent. Without this, a burst on thousands of connections would all get in
    uncharged, and fill the queue for Redis ahead of everyone else.
    """

    EACH = 16
    MOST_QUEUED = 500

    def __init__(self) -> None:
        self._places = Places(self.EACH)

    def has_room(self, sender: str) -> bool:
        return self._places.wanted(sender) < self.EACH + self.MOST_QUEUED

    @contextmanager
    def admit(self, sender: str) -> Iterator[None]:
        with ExitStack() as admission:
            admission.enter_context(self._places.take(sender))
            admission.callback(_admission.reset, _admission.set(admission))
            yield


def step_aside() -> None:
    """Gives the current request's place to its sender's next one. For a request that starts a long wait."""
    if admission := _admission.get():
        admission.close()
