"""A game's deadline: how long a player has for each decision, and what happens then."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wight.types import Deadline
from wight_service.model.stamps import now_ms

USUAL_STAND_IN = "greedy"
# What a player has at least after an outage, for their client to connect again.
GRACE_MS = 60_000
# A shorter break in the service is not noticed.
OUTAGE_MS = 2000


@dataclass(frozen=True, slots=True)
class Uptime:
    """When games could be played: up to `until`, except from the start to the end of each outage, oldest first."""

    until: int
    outages: Sequence[tuple[int, int]]

    def after(self, start: int, allowed_ms: int) -> int:
        """When that much time with service has passed, if there is no further outage."""
        due = start + allowed_ms
        for began, ended in self.outages:
            if start < ended and began < due:
                due = max(due + ended - max(began, start), ended + min(allowed_ms, GRACE_MS))
        return due

    def lost(self, start: int, end: int) -> int:
        """The milliseconds between two times that had no service. Nothing is known before the first beats."""
        is_out = self.until and end - self.until > OUTAGE_MS
        outages = [*self.outages, (self.until, end)] if is_out else self.outages
        return sum(max(0, min(end, ended) - max(start, began)) for began, ended in outages)


@dataclass(frozen=True, slots=True)
class Clock:
    """It runs from the latest entry of the log, or from `started_at` if that is later.

    `postponed_to` is where outages have moved a due time. `reminded_of` is the stamp of the entry after which the
    latest reminder was given, and `reminded_at` its time.
    """

    deadline: Deadline
    started_at: int
    postponed_to: int
    reminded_of: str | None
    reminded_at: int | None

    @classmethod
    def start(cls, deadline: Deadline | None) -> Self | None:
        return cls(deadline, now_ms(), 0, None, None) if deadline else None

    @property
    def stand_in(self) -> str | None:
        """The bot that takes a late player's seat. None if they are only reminded."""
        return self.deadline.get("bot", USUAL_STAND_IN) if self.deadline["then"] == "bot" else None

    def due_at(self, latest_entry_at: int, uptime: Uptime | None = None) -> int:
        start, allowed_ms = max(latest_entry_at, self.started_at), self.deadline["seconds"] * 1000
        return max(self.postponed_to, uptime.after(start, allowed_ms) if uptime else start + allowed_ms)
