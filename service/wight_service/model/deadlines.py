"""A game's deadline: how long a player has for each decision, and what happens then."""

from dataclasses import dataclass
from typing import Self

from wight.types import Deadline
from wight_service.model.stamps import now_ms

USUAL_STAND_IN = "greedy"


@dataclass(frozen=True, slots=True)
class Clock:
    """It runs from the latest entry of the log, or from `started_at` if that is later.

    `reminded_of` is the stamp of the entry after which the latest reminder was given, and `reminded_at` its time.
    """

    deadline: Deadline
    started_at: int
    reminded_of: str | None
    reminded_at: int | None

    @classmethod
    def start(cls, deadline: Deadline | None) -> Self | None:
        return cls(deadline, now_ms(), None, None) if deadline else None

    @property
    def stand_in(self) -> str | None:
        """The bot that takes a late player's seat. None if they are only reminded."""
        return self.deadline.get("bot", USUAL_STAND_IN) if self.deadline["then"] == "bot" else None

    def due_at(self, latest_entry_at: int) -> int:
        return max(latest_entry_at, self.started_at) + self.deadline["seconds"] * 1000
