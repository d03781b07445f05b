"""When to look at each game that has a deadline, and when there was service.

Folds add the times, and only the game says whether one has passed.
"""

from contextlib import suppress
from typing import Literal

from wight_service.model.deadlines import OUTAGE_MS, Uptime
from wight_service.model.stamps import now_ms
from wight_service.store.deadlines.scripts import Beat, SettleDeadline, TakeDeadlines, Taken
from wight_service.store.keys import Key, Partition
from wight_service.store.server.database import AWAY_SECONDS, Database
from wight_service.store.server.outages import REDIS_ERRORS

LOCK_SECONDS = 15
TAKEN_AT_ONCE = 50
BEAT_MS = 500
OUTAGE_BYTES_KEPT = 14_000  # about 500 outages
HOME = Partition(0)

Process = Literal["api", "worker"]


class Deadlines:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known, self._read_again_at = Uptime(0, []), 0

    def take(self, partition: Partition, served_until: int) -> list[Taken]:
        """Some of the games whose time has come. One that is not settled is given out again after the lock."""
        take = TakeDeadlines(served_until=served_until, lock_ms=LOCK_SECONDS * 1000, limit=TAKEN_AT_ONCE)
        return self._database.run(take, partition)

    def settle(self, taken: Taken, wake_at: int | None) -> None:
        self._database.run(SettleDeadline(game_id=taken.game_id, lock=taken.lock, wake_at=wake_at))

    def beat(self, role: Process) -> None:
        """Raises, and notes nothing, unless every node is fit for moves and has the replicas that they wait for."""
        self._database.await_replicas()
        # Most beats of a large service find a fresh one, and write nothing.
        beat = Beat(role=role, fresh_ms=BEAT_MS // 2, outage_ms=OUTAGE_MS, kept_bytes=OUTAGE_BYTES_KEPT)
        self._database.run(beat, HOME)
        self._read_again_at = 0

    def uptime(self) -> Uptime:
        api, worker, outages = self._database.client.hmget(HOME.name(Key.uptime), "api", "worker", "outages")
        times = list(map(int, (outages or b"").split()))
        return Uptime(min(int(api or 0), int(worker or 0)), list(zip(times[::2], times[1::2], strict=True)))

    def lost_since(self, start: int) -> int:
        """The milliseconds without service. It is asked at each move, so it seldom reads, and it never raises."""
        if (now := now_ms()) - start <= OUTAGE_MS:
            return 0
        if now >= self._read_again_at:
            self._read_again_at = now + AWAY_SECONDS * 1000  # the games on the other nodes of a Cluster go on
            with suppress(*REDIS_ERRORS):
                self._known, self._read_again_at = self.uptime(), now + BEAT_MS
        return self._known.lost(start, now)

    def forget_uptime(self) -> None:
        """No time before now counts against anyone."""
        self._database.client.delete(HOME.name(Key.uptime))
