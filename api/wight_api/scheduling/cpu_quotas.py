"""Each sender's quota of an API process's time.

A rate counts requests, and one request can cost a thousand times as much as another. So the time for which a
request keeps the others waiting is charged to its sender. A sender who is over their quota waits, and is never refused.
"""

import threading
import time
from collections import OrderedDict
from contextvars import ContextVar

import greenlet

# How much time a sender who has been quiet may use at once.
BURST_SECONDS = 0.25
# A sender has the whole process while no one else has sent anything for this long.
ALONE_AFTER_SECONDS = 5.0
SENDERS_KEPT = 10_000


class Quota:
    def __init__(self, quotas: "CpuQuotas") -> None:
        self._quotas, self._queue = quotas, threading.Lock()
        self._paid_at = float("-inf")

    def charge(self, seconds: float) -> None:
        if self._quotas.has_company(self):
            fraction = self._quotas.fraction
            self._paid_at = max(self._paid_at, time.monotonic() - BURST_SECONDS / fraction) + seconds / fraction

    def wait(self) -> None:
        """Requests that have to wait do so in a queue, so that more connections get no more time."""
        if self._paid_at > time.monotonic():
            with self._queue:
                while (owed := self._paid_at - time.monotonic()) > 0:
                    time.sleep(owed)


_current: ContextVar[Quota | None] = ContextVar("quota", default=None)


def await_quota() -> None:
    """Waits while the sender of the current request is over their quota."""
    if quota := _current.get():
        quota.wait()


class CpuQuotas:
    """The quotas of one process. Time is measured where gevent switches between requests, once `measure` is called."""

    def __init__(self, percent: int) -> None:
        self.fraction = percent / 100
        self._by_sender: OrderedDict[str, Quota] = OrderedDict()
        self._latest: Quota | None = None
        self._latest_seen_at = self._previous_seen_at = float("-inf")
        self._switched_at = time.monotonic()

    def measure(self) -> None:
        if greenlet.gettrace() != self._on_switch:
            self._switched_at = time.monotonic()
            greenlet.settrace(self._on_switch)

    def enter(self, sender: str, is_probe: bool = False) -> None:
        """Charges the rest of this request to the sender, and waits if they are over their quota."""
        quota = self.note(sender, is_probe)
        _current.set(quota)
        quota.wait()

    def note(self, sender: str, is_probe: bool) -> Quota:
        """The sender is calling, so others are held to their quotas. A probe is no reason for that."""
        quota = self._by_sender.pop(sender, None) or Quota(self)
        self._by_sender[sender] = quota
        if len(self._by_sender) > SENDERS_KEPT:
            self._by_sender.popitem(last=False)
        if not is_probe:
            if self._latest is not quota:
                self._latest, self._previous_seen_at = quota, self._latest_seen_at
            self._latest_seen_at = time.monotonic()
        return quota

    def has_company(self, quota: Quota) -> bool:
        other_seen_at = self._previous_seen_at if self._latest is quota else self._latest_seen_at
        return time.monotonic() - other_seen_at < ALONE_AFTER_SECONDS

    def _on_switch(self, _event: str, greenlets: tuple[greenlet.greenlet, greenlet.greenlet]) -> None:
        began, self._switched_at = self._switched_at, time.monotonic()
        if (context := greenlets[0].gr_context) and (quota := context.get(_current)):
            quota.charge(self._switched_at - began)
