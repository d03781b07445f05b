"""Whose move it is, and its time limit."""

from collections.abc import MutableSequence
from time import monotonic

DEADLINE, MOVE = CELLS = range(2)
_SEATS = 8  # more than any game has


class Clock:
    """Its two `cells` may be shared memory, so that another process can see whose move is overdue or was fatal."""

    def __init__(self, seconds: float | None, cells: MutableSequence[float] | None = None) -> None:
        self._seconds, self._cells = seconds, [0.0] * len(CELLS) if cells is None else cells

    def start(self, seat: int, commands: int) -> None:
        self._cells[MOVE] = 1 + commands * _SEATS + seat
        if self._seconds:
            self._cells[DEADLINE] = monotonic() + self._seconds

    def stop(self) -> bool:
        """Says whether the move was in time."""
        is_overdue = False
        if self._seconds:
            is_overdue, self._cells[DEADLINE] = self.is_overdue, 0
        self._cells[MOVE] = 0
        return not is_overdue

    @property
    def is_overdue(self) -> bool:
        return 0 < self._cells[DEADLINE] < monotonic()

    @property
    def move(self) -> tuple[int, int] | None:
        """The seat, and the number of commands before its move. None while no bot is thinking."""
        move = int(self._cells[MOVE]) - 1
        return None if move < 0 else (move % _SEATS, move // _SEATS)
