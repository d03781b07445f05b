"""How long something that was learned from the store may be relied on."""

import time

# After this part of its time, it is asked for again.
RENEWED_AFTER = 0.75


class Freshness:
    """One caller is told to ask again a little early. Otherwise every request under way would ask, all at once."""

    def __init__(self, seconds: float = 0) -> None:
        now = time.monotonic()
        self._renew_at, self._until = now + RENEWED_AFTER * seconds, now + seconds

    def is_due(self) -> bool:
        if time.monotonic() < self._renew_at:
            return False
        self._renew_at = self._until
        return True
