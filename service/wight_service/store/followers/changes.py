"""Waiting for a game, job or batch to change. All the waiters of a process share one subscription."""

import logging
import math
import queue
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from wight_engine.wording import say
from wight_service import metrics
from wight_service.errors import Refusal
from wight_service.model.waiters import IN_PROCESS, Waiter
from wight_service.store.keys import channel
from wight_service.store.server.connection import subscriber
from wight_service.store.server.database import Database

T = TypeVar("T")

TICK_SECONDS = 0.05
PING_SECONDS = 5.0

logger = logging.getLogger(__name__)


class Slot:
    """One waiting request's place in the process. Its signals are queues, which cost far less than events."""

    def __init__(self) -> None:
        self.is_open = True
        self._woken: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._closed: queue.SimpleQueue[None] = queue.SimpleQueue()

    def rest(self, seconds: float) -> None:
        """Lets the time pass whatever changes, unless the slot is closed. Read next: it forgets those changes."""
        if seconds > 0:
            self._wait(self._closed, seconds)

    def sleep(self, seconds: float) -> None:
        """Returns when something may have changed since the last call, the slot is closed, or the time is up."""
        self._wait(self._woken, seconds)

    def wake(self) -> None:
        if self._woken.empty():
            self._woken.put(None)

    def close(self) -> None:
        """The client has hung up, or the process is stopping."""
        self.is_open = False
        self._closed.put(None)
        self._woken.put(None)

    def _wait(self, signal: "queue.SimpleQueue[None]", seconds: float) -> None:
        if self.is_open:
            with suppress(queue.Empty):
                signal.get(timeout=max(0, seconds))
            if not self._woken.empty():
                self._woken.get()


class Changes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._waiters: dict[str, set[Slot]] = {}
        self._unheard: set[str] = set()
        self._heard_at: dict[str, float] = {}  # of the channels that are subscribed
        self._held: Counter[str] = Counter()
        self.waiting = 0
        self._listening = False
        self.is_closed = False

    def wait(
        self,
        any_id: str,
        seconds: float,
        found: T,
        read: Callable[[], T],
        is_news: Callable[[T], bool],
        waiter: Waiter = IN_PROCESS,
        found_since: float | None = None,
    ) -> T:
        """Returns `found` if it is news. Otherwise it calls `read` after each change, until that gives news or the
        time is up. Raises Refusal if too many are waiting.

        `found_since` is a monotonic time from before `found` was read. It usually saves a read.
        """
        deadline = time.monotonic() + min(seconds, self._database.settings.max_wait_seconds)
        if is_news(found) or not seconds:
            return found
        with self.slot(waiter, any_id) as slot:
            if found_since is not None and self._heard_at.get(channel(any_id), -math.inf) < found_since:
                slot.sleep(deadline - time.monotonic())
            while not is_news(found := read()) and (left := deadline - time.monotonic()) > 0 and slot.is_open:
                slot.sleep(left)
        return found

    @contextmanager
    def slot(self, waiter: Waiter, any_id: str) -> Iterator[Slot]:
        """The one way to wait: a slot that each change to `any_id` wakes. Raises Refusal if too many are waiting.

        Read before each sleep. The first read catches a change made before the slot was taken. Redis's confirmation
        of the subscription also wakes the slot, and that read catches a change made before Redis was subscribed.
        """
        slot, name = Slot(), channel(any_id)
        with self._lock:
            self._require_room(waiter)
            self.waiting += 1
            self._held[waiter.sender] += 1
            self._waiters.setdefault(name, set()).add(slot)
            self._unheard.add(name)
            must_start, self._listening = not self._listening, True
        try:
            if must_start:
                threading.Thread(target=self._listen, name="changes", daemon=True).start()
            if self.is_closed:
                slot.close()
            with metrics.WAITING_CLIENTS.track_inprogress(), waiter.while_waiting(slot.close):
                yield slot
        finally:
            with self._lock:
                self.waiting -= 1
                self._held[waiter.sender] -= 1
                if not self._held[waiter.sender]:
                    del self._held[waiter.sender]
                self._waiters[name].discard(slot)
                if not self._waiters[name]:
                    del self._waiters[name]

    def is_quiet_since(self, any_id: str, since: float) -> bool:
        """Whether this process has been subscribed since that monotonic time, and has heard of no change.

        A change may still be on its way, so this is only a reason to wait in a slot without reading first.
        """
        return self._heard_at.get(channel(any_id), math.inf) < since

    def crowd(self, any_id: str) -> int:
        """How many requests of this process wait for `any_id`."""
        return len(self._waiters.get(channel(any_id), ()))

    def close(self) -> None:
        """Wakes every waiter, and lets no new one wait. For a graceful shutdown."""
        self.is_closed = True
        for slots in list(self._waiters.values()):
            for slot in list(slots):
                slot.close()

    def _require_room(self, waiter: Waiter) -> None:
        settings = self._database.settings
        if (most := settings.waiters_per_caller(waiter.is_local)) and self._held[waiter.sender] >= most:
            raise Refusal(
                "too_many_waiters", say("You already have {most:,} waiting requests on this server.", most=most)
            )
        if self.waiting >= settings.max_waiters:
            raise Refusal(
                "too_many_waiters",
                say("This server already holds {most:,} waiting requests.", most=settings.max_waiters),
            )

    def _wake(self, name: str) -> None:
        self._heard_at[name] = time.monotonic()  # first, so that a slot which this misses sees it
        for slot in list(self._waiters.get(name, ())):
            slot.wake()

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
            self._unheard, self._heard_at = set(self._waiters), {}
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
                if message["type"] in ("message", "subscribe") and (name := message["channel"].decode()) in subscribed:
                    self._wake(name)
            if time.monotonic() >= tidy_at:
                if not heard:
                    raise TimeoutError("Redis did not answer a ping")
                # Channels are dropped only now, since a client that was just answered usually waits again.
                if idle := subscribed - set(self._waiters):
                    subscription.unsubscribe(*idle)
                    subscribed -= idle
                    self._heard_at = {name: at for name, at in self._heard_at.items() if name in subscribed}
                subscription.ping()
                heard, tidy_at = False, time.monotonic() + PING_SECONDS
