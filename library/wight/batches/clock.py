"""Whose move it is, and its time limit."""

from collections.abc import MutableSequence
from math import inf
from time import monotonic

DEADLINE, SEAT, COMMANDS = range(3)


class Clock:
    """Its three `cells` may be shared memory, so that another process can see whose move is overdue or was fatal."""

    def __init__(self, seconds: float | None, cells: MutableSequence[float] | None = None) -> None:
        self._seconds, self._cells = seconds, [0.0] * 3 if cells is None else cells

    def start(self, seat: int, commands: int) -> None:
        self._cells[SEAT], self._cells[COMMANDS] = seat, commands
        self._cells[DEADLINE] = monotonic() + self._seconds if self._seconds else inf

    def stop(self) -> bool:
        """Says whether the move was in time."""
        is_overdue, self._cells[DEADLINE] = self._seconds and self.is_overdue, 0
        return not is_overdue

    @property
    def is_overdue(self) -> bool:
        return 0 < self._cells[DEADLINE] < monotonic()

    @property
    def move(self) -> tuple[int, int] | None:
        """The seat, and the number of commands before its move. None while no bot is thinking."""
        return (int(self._cells[SEAT]), int(self._cells[COMMANDS])) if self._cells[DEADLINE] else None
