"""Long work gives way to the other requests."""

import time

from wight_api.scheduling.cpu_quotas import await_quota

SLICE_SECONDS = 0.001


class Pacer:
    """Call it between steps, and every millisecond it lets the other requests run."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def __call__(self, *_: object) -> None:
        if time.monotonic() - self._since > SLICE_SECONDS:
            time.sleep(1e-6)  # gevent does not look at its sockets on every sleep(0)
            await_quota()
            self._since = time.monotonic()
