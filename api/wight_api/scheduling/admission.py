"""Admitting requests to the process."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from wight_api.scheduling.semaphores import SenderSemaphore

_admission: ContextVar[ExitStack | None] = ContextVar("admission", default=None)


class Admissions:
    """Lets a few requests of each sender into the process at a time.

    Time is charged only once it is spent. Without this, a burst on thousands of connections would all get in
    uncharged, and fill the queue for Redis ahead of everyone else.
    """

    EACH = 16
    MOST_QUEUED = 500

    def __init__(self) -> None:
        self._semaphore = SenderSemaphore(self.EACH)

    def has_room(self, sender: str) -> bool:
        return self._semaphore.wanted(sender) < self.EACH + self.MOST_QUEUED

    @contextmanager
    def admit(self, sender: str) -> Iterator[None]:
        with ExitStack() as admission:
            admission.enter_context(self._semaphore.take(sender))
            admission.callback(_admission.reset, _admission.set(admission))
            yield


def step_aside() -> None:
    """Gives the current request's place to its sender's next one. For a request that starts a long wait."""
    if admission := _admission.get():
        admission.close()
