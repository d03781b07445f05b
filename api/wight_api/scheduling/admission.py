"""Admitting requests to the process."""

from contextvars import ContextVar

from wight_api.scheduling.semaphores import SenderSemaphore

_admission: ContextVar[tuple[SenderSemaphore, str] | None] = ContextVar("admission", default=None)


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

    def admit(self, sender: str) -> None:
        """Waits for a place, which the current request keeps until `step_aside`."""
        self._semaphore.acquire(sender)
        _admission.set((self._semaphore, sender))


def step_aside() -> None:
    """Gives the current request's place to its sender's next one: at its end, or when it starts a long wait."""
    if admission := _admission.get():
        _admission.set(None)
        semaphore, sender = admission
        semaphore.release(sender)
