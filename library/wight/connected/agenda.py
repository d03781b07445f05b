"""The order in which a connected bot looks at its games."""

import threading
import time
from math import inf

from wight.types import Change

# A rated game goes first once it has waited for this share of its deadline.
PATIENCE = 1 / 4


class Agenda:
    """The games that need a look, in turn, each with its latest change or None if it needs one in any case."""

    def __init__(self) -> None:
        self._due: dict[str, Change | None] = {}
        self._since: dict[str, float] = {}
        self._deadlines: dict[str, int] = {}
        self._taken: set[str] = set()
        self._changed = threading.Condition()

    @property
    def is_busy(self) -> bool:
        return bool(self._taken)

    def add(self, game_id: str, change: Change | None = None) -> None:
        with self._changed:
            self._due[game_id] = self._due.get(game_id, change) and change
            self._since.setdefault(game_id, time.monotonic())
            if change and change["status"] != "active":
                self._deadlines.pop(game_id, None)
            self._changed.notify()

    def take(self) -> tuple[str, Change | None]:
        """Waits for one that no other thread has."""
        with self._changed:
            while not (free := [each for each in self._due if each not in self._taken]):
                self._changed.wait()
            self._taken.add(game_id := min(free, key=self._urgency))
            del self._since[game_id]
            return game_id, self._due.pop(game_id)

    def release(self, game_id: str, deadline: int | None = None) -> None:
        """`deadline` is in seconds, for a game in which being late would cost the bot's rating."""
        with self._changed:
            self._taken.remove(game_id)
            if deadline:
                self._deadlines[game_id] = deadline
            self._changed.notify()

    def _urgency(self, game_id: str) -> float:
        """When its time is up, if it has waited too long."""
        since, deadline = self._since[game_id], self._deadlines.get(game_id, inf)
        return since + deadline if time.monotonic() - since > PATIENCE * deadline else inf
