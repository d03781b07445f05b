"""Waiting for a game, job or batch to change. All the waiters of a process share one subscription."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from wight_service import metrics
from wight_service.errors import Refusal
from wight_service.store.connection import subscriber
from wight_service.store.database import Database
from wight_service.store.keys import channel

T = TypeVar("T")

TICK_SECONDS = 0.05
PING_SECONDS = 5.0

logger = logging.getLogger(__name__)


class Changes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._waiters: dict[str, set[threading.Event]] = {}
        self._unheard: set[str] = set()
        self.waiting = 0
        self._listening = False
        self.is_closed = False

    def wait(self, any_id: str, seconds: float, found: T, read: Callable[[], T], is_news: Callable[[T], bool]) -> T:
        """Returns `found` if it is news. Otherwise it calls `read` after each change, until that gives news or the
        time is up. Raises Refusal if too many are waiting.
        """
        deadline = time.monotonic() + min(seconds, self._database.settings.max_wait_seconds)
        if is_news(found) or not seconds:
            return found
        with self._waiter(channel(any_id)) as woken:
            # The first read catches a change made before the waiter was registered. Redis's confirmation of the
            # subscription also wakes the waiter, and that read catches a change made before Redis was subscribed.
            while not is_news(found := read()) and (left := deadline - time.monotonic()) > 0 and not self.is_closed:
                woken.wait(left)
                woken.clear()
        return found

    def close(self) -> None:
        """Wakes every waiter, and lets no new one wait. For a graceful shutdown."""
        self.is_closed = True
        for name in list(self._waiters):
            self._wake(name)

    @contextmanager
    def _waiter(self, name: str) -> Iterator[threading.Event]:
        woken = threading.Event()
        with self._lock:
            if self.waiting >= (most := self._database.settings.max_waiters):
                raise Refusal("too_many_waiters", f"This server already holds {most:,} waiting requests.")
            self.waiting += 1
            self._waiters.setdefault(name, set()).add(woken)
            self._unheard.add(name)
            must_start, self._listening = not self._listening, True
        try:
            if must_start:
                threading.Thread(target=self._listen, name="changes", daemon=True).start()
            with metrics.WAITING_CLIENTS.track_inprogress():
                yield woken
        finally:
            with self._lock:
                self.waiting -= 1
                self._waiters[name].discard(woken)
                if not self._waiters[name]:
                    del self._waiters[name]

    def _wake(self, name: str) -> None:
        for woken in list(self._waiters.get(name, ())):
            woken.set()

    def _listen(self) -> None:
        while self._is_needed():
            subscription = None
            try:
                subscription = subscriber(self._database.client)
                self._relay(subscription)
            except Exception as error:  # whatever it was, the waiters need a listener
                logger.warning("The subscription broke, and will be made again: %r", error)
                time.sleep(0.5)
            finally:
                if subscription is not None:
                    with suppress(Exception):
                        subscription.close()

    def _is_needed(self) -> bool:
        with self._lock:
            self._unheard = set(self._waiters)
            self._listening = bool(self._waiters)
            return self._listening

    def _relay(self, subscription: Any) -> None:
        """Passes messages on until no one waits. Only this thread touches the connection."""
        subscribed: set[str] = set()
        heard, tidy_at = True, time.monotonic() + PING_SECONDS
        while True:
            with self._lock:
                fresh, self._unheard = self._unheard - subscribed, set()
            if fresh:
                subscription.subscribe(*fresh)
                subscribed |= fresh
            if not subscribed:
                return
            if message := subscription.get_message(timeout=TICK_SECONDS):
                heard = True
                if message["type"] in ("message", "subscribe"):
                    self._wake(message["channel"].decode())
            if time.monotonic() >= tidy_at:
                if not heard:
                    raise TimeoutError("Redis did not answer a ping")
                # Channels are dropped only now, since a client that was just answered usually waits again.
                if idle := subscribed - set(self._waiters):
                    subscription.unsubscribe(*idle)
                    subscribed -= idle
                subscription.ping()
                heard, tidy_at = False, time.monotonic() + PING_SECONDS
