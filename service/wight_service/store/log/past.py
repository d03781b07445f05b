"""The past positions that this process has lately worked out."""

import threading
from collections import OrderedDict

from wight_service.model.positions import Position
from wight_service.store.log.entries import StoredEntry

POSITIONS_KEPT = 500


class PastPositions:
    """A position is found only by an entry that was just read from the log, so nothing has to be invalidated."""

    def __init__(self) -> None:
        self._positions: OrderedDict[tuple[str, int, str], Position] = OrderedDict()
        self._lock = threading.Lock()

    def at(self, game_id: str, entry: StoredEntry) -> Position | None:
        if position := self._positions.get((game_id, entry.version, entry.stamp)):
            self.keep(game_id, position)
        return position

    def keep(self, game_id: str, position: Position) -> None:
        key = game_id, position.version, position.stamp
        with self._lock:
            self._positions[key] = position
            self._positions.move_to_end(key)
            if len(self._positions) > POSITIONS_KEPT:
                self._positions.popitem(last=False)
