"""The outbox: the script that causes work records it in Redis, so a lost task or broker loses nothing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from wight_service.model.hosted_game import HostedGame
from wight_service.model.work import Work
from wight_service.outbox.scripts import CountPending, FinishBotTurns, Lock, LockAction, Sweep
from wight_service.settings import QUEUES
from wight_service.store.keys import Key
from wight_service.store.server.database import Database
from wight_service.store.server.outages import REDIS_ERRORS

SHORTEST_LOCK_SECONDS = 4
FAILING_ATTEMPTS = 3
# A job or chunk that so many workers died at is given up.
MAX_DEATHS = 8
SWEPT_AT_ONCE = 200


class Counts(NamedTuple):
    """By queue: how much work is pending, how much keeps failing, and the longest that any has gone unattended."""

    pending: dict[str, float]
    failing: dict[str, float]
    oldest_seconds: dict[str, float]


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock_seconds = max(SHORTEST_LOCK_SECONDS, 2 * database.settings.sweep_seconds)

    def is_pending(self, work: Work) -> bool:
        pending = self._database.partition(work.name).name(Key.pending, work.queue)
        return self._database.client.zscore(pending, work.name) is not None

    @contextmanager
    def claim(self, work: Work) -> Iterator[int]:
        """Holds a lock on the work while the block runs, and gives the number of this claim.

        That is 1, plus one for each worker that died while it held the lock. It is 0, and the block must do nothing,
        if the work is no longer pending, is locked to another worker, or is backing off. If the block raises, the
        work backs off. If the process dies, the lock runs out.
        """
        attempt = self._lock(work, "claim")
        if not attempt:
            yield 0
            return
        try:
            with self._renewing(work):
                yield attempt
        except Exception:
            self._lock(work, "back off")
            raise
        self._lock(work, "release")

    def fail(self, work: Work) -> None:
        """Counts a failed attempt at work that needs no lock, and backs off."""
        self._lock(work, "fail")

    def discard(self, work: Work) -> None:
        """Removes work whose game, job or batch is gone."""
        self._lock(work, "discard")

    def finish_bot_turns(self, hosted: HostedGame) -> bool:
        """Removes a game from the queue `bots`. False, and it stays, if the game has changed since it was read."""
        head = hosted.position
        finish = FinishBotTurns(
            game_id=hosted.id, version=head.version, stamp=head.stamp, record_version=hosted.record_version
        )
        return self._database.run(finish)

    def overdue(self, queue: str, patience_seconds: float) -> Iterator[Work]:
        """The work left unattended for this long. Each piece goes to one caller, and then its wait starts again.

        If a partition is away, it gives the work of all the others, and then raises.
        """
        sweep, outage = Sweep(queue=queue, patience_ms=int(patience_seconds * 1000), limit=SWEPT_AT_ONCE), None
        for partition in self._database.partitions:
            try:
                names = self._database.run(sweep, partition)
            except REDIS_ERRORS as error:
                outage = error
            else:
                yield from (Work(queue, name) for name in names)
        if outage:
            raise outage

    def counts(self) -> Counts:
        counts = Counts(*(dict.fromkeys(QUEUES, 0.0) for _ in Counts._fields))
        for partition in self._database.partitions:
            for queue in QUEUES:
                found = self._database.run(CountPending(queue=queue, failing_attempts=FAILING_ATTEMPTS), partition)
                counts.pending[queue] += found.pending
                counts.failing[queue] += found.failing
                counts.oldest_seconds[queue] = max(counts.oldest_seconds[queue], found.oldest_ms / 1000)
        return counts

    @contextmanager
    def _renewing(self, work: Work) -> Iterator[None]:
        finished = threading.Event()

        def renew() -> None:
            while not finished.wait(self._lock_seconds / 4):
                with suppress(*REDIS_ERRORS):  # at worst the lock runs out, and the work is done twice
                    self._lock(work, "renew")

        thread = threading.Thread(target=renew, name="lock", daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def _lock(self, work: Work, action: LockAction) -> int:
        lock_ms = self._lock_seconds * 1000
        return self._database.run(Lock(queue=work.queue, name=work.name, action=action, lock_ms=lock_ms))
