"""When to look at each game that has a deadline. Folds add the times, and only the game says whether one has passed."""

from wight_service.store.database import Database
from wight_service.store.keys import Partition
from wight_service.store.scripts.deadlines import SettleDeadline, TakeDeadlines, Taken

LEASE_SECONDS = 15
TAKEN_AT_ONCE = 50


class Deadlines:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, partition: Partition) -> list[Taken]:
        """Some of the games whose time has come. One that is not settled is given out again after the lease."""
        return self._database.run(TakeDeadlines(lease_ms=LEASE_SECONDS * 1000, limit=TAKEN_AT_ONCE), partition)

    def settle(self, taken: Taken, wake_at: int | None) -> None:
        self._database.run(SettleDeadline(game_id=taken.game_id, lease=taken.lease, wake_at=wake_at))
