"""Long work in an API process, which serves all its clients on one thread."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

TURN_SECONDS = 0.002


class Pacer:
    """Call it between steps, and every two milliseconds it lets the other requests have a turn."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def __call__(self, *_: object) -> None:
        if time.monotonic() - self._since > TURN_SECONDS:
            time.sleep(1e-6)  # gevent does not look at its sockets on every sleep(0)
            self._since = time.monotonic()


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with a turn for the other requests now and then."""
    pace = Pacer()
    for item in items:
        yield item
        pace()
