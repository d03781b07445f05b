"""The outbox: the script that causes work records it in Redis, so a lost task or broker loses nothing."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from wight_service.model.credentials import key_sender
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.settings import QUEUES
from wight_service.store.database import Database
from wight_service.store.keys import Key
from wight_service.store.outages import REDIS_ERRORS
from wight_service.store.scripts.outbox import CountPending, FinishBotTurns, Lease, LeaseAction, Sweep

SHORTEST_LEASE_SECONDS = 4
FAILING_ATTEMPTS = 3
# A job or chunk that so many workers died at is given up.
MAX_DEATHS = 8
SWEPT_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Work:
    """One piece of work. The name is the id of a game (to fold, or to move in) or of a job, or `<batch>/<part>`.

    `owner` and `is_urgent` only decide its place in a fair queue. An owner is named as `Credentials.sender` is.
    """

    queue: str
    name: str
    owner: str | None = field(default=None, compare=False)
    is_urgent: bool = field(default=False, compare=False)

    @classmethod
    def of_bots(cls, game_id: str, record: Record) -> "Work":
        """The turns of a game's bots and standing orders, which are urgent if a person sits at the table."""
        return cls("bots", game_id, key_sender(record.owner), record.has_people)


# Asks for a task soon. It never blocks or raises. If it loses the task, the sweep finds the work in the outbox.
Notify = Callable[[Work], None]


class Counts(NamedTuple):
    """By queue: how much work is pending, how much keeps failing, and the longest that any has gone unattended."""

    pending: dict[str, float]
    failing: dict[str, float]
    oldest_seconds: dict[str, float]


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lease_seconds = max(SHORTEST_LEASE_SECONDS, 2 * database.settings.sweep_seconds)

    def is_pending(self, work: Work) -> bool:
        pending = self._database.partition(work.name).name(Key.pending, work.queue)
        return self._database.client.zscore(pending, work.name) is not None

    @contextmanager
    def claim(self, work: Work) -> Iterator[int]:
        """Holds a lease on the work while the block runs, and gives the number of this claim.

        That is 1, plus one for each worker that died while it held the lease. It is 0, and the block must do nothing,
        if the work is no longer pending, is leased to another worker, or is backing off. If the block raises, the
        work backs off. If the process dies, the lease runs out.
        """
        attempt = self._lease(work, "claim")
        if not attempt:
            yield 0
            return
        try:
            with self._renewing(work):
                yield attempt
        except Exception:
            self._lease(work, "back off")
            raise
        self._lease(work, "release")

    def fail(self, work: Work) -> None:
        """Counts a failed attempt at work that needs no lease, and backs off."""
        self._lease(work, "fail")

    def discard(self, work: Work) -> None:
        """Removes work whose game, job or batch is gone."""
        self._lease(work, "discard")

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
            while not finished.wait(self._lease_seconds / 4):
                with suppress(*REDIS_ERRORS):  # at worst the lease runs out, and the work is done twice
                    self._lease(work, "renew")

        thread = threading.Thread(target=renew, name="lease", daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def _lease(self, work: Work, action: LeaseAction) -> int:
        lease_ms = self._lease_seconds * 1000
        return self._database.run(Lease(queue=work.queue, name=work.name, action=action, lease_ms=lease_ms))
