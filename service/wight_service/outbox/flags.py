"""Flags: the work that is owed, kept beside the truth so that losing a task or the whole broker loses nothing."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from wight_service.errors import REDIS_ERRORS
from wight_service.model.positions import HostedGame
from wight_service.settings import QUEUES
from wight_service.store.database import Database

SHORTEST_LEASE_SECONDS = 4
FAILING_ATTEMPTS = 3
# A job or chunk that so many workers died at is given up.
MAX_DEATHS = 8
SWEPT_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Flag:
    """The name is that of a game (to fold, or to move in), of a job, or `<batch>/<chunk>`."""

    queue: str
    name: str


# Asks for a task soon. It never blocks or raises, and may forget: the flag is what counts.
Notify = Callable[[Flag], None]


class Counts(NamedTuple):
    """By queue: the flags that are up, those that keep failing, and the longest that one has been left alone."""

    up: dict[str, float]
    failing: dict[str, float]
    oldest_seconds: dict[str, float]


class Flags:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lease_seconds = max(SHORTEST_LEASE_SECONDS, 2 * database.settings.sweep_seconds)

    def is_up(self, flag: Flag) -> bool:
        return self._database.client.zscore(self._keys(flag)[0], flag.name) is not None

    @contextmanager
    def claim(self, flag: Flag) -> Iterator[int]:
        """Holds a lease on the flag while the block runs, and gives 1 more than the workers that died at it.

        It gives 0, and there is nothing to do, if the flag is down, in other hands or backing off. If the block
        raises, the flag backs off. If the process dies, the lease runs out.
        """
        attempt = self._lease(flag, "claim")
        if not attempt:
            yield 0
            return
        try:
            with self._renewing(flag):
                yield attempt
        except Exception:
            self._lease(flag, "back off")
            raise
        self._lease(flag, "release")

    def fail(self, flag: Flag) -> None:
        """Counts a failed attempt at a flag that needs no lease, and backs off."""
        self._lease(flag, "fail")

    def lower(self, flag: Flag) -> None:
        """Takes down a flag whose game, job or batch is gone."""
        self._lease(flag, "lower")

    def rest(self, hosted: HostedGame) -> bool:
        """Takes down a game's flag for the bots, unless the game has changed since this table was read."""
        partition, head = self._database.partition(hosted.id), hosted.position
        keys = *partition.game(hosted.id), *partition.flags("bots")
        return bool(self._database.run("rest", keys, hosted.id, head.version, head.stamp, hosted.record_version))

    def overdue(self, queue: str, patience_seconds: float) -> Iterator[Flag]:
        """The flags left alone for this long. Each goes to one caller only, and then its wait starts again.

        If a partition is away, it gives those of all the others, and then raises.
        """
        outage = None
        for partition in self._database.partitions:
            keys = partition.flags(queue)[:1]
            try:
                names = self._database.run("sweep", keys, int(patience_seconds * 1000), SWEPT_AT_ONCE)
            except REDIS_ERRORS as error:
                outage = error
            else:
                yield from (Flag(queue, name.decode()) for name in names)
        if outage:
            raise outage

    def counts(self) -> Counts:
        counts = Counts(*(dict.fromkeys(QUEUES, 0.0) for _ in Counts._fields))
        for partition in self._database.partitions:
            keys = [key for queue in QUEUES for key in partition.flags(queue)]
            found = self._database.run("count_flags", keys, FAILING_ATTEMPTS)
            for queue, (up, failing, waited_ms) in zip(QUEUES, found, strict=True):
                counts.up[queue] += up
                counts.failing[queue] += failing
                counts.oldest_seconds[queue] = max(counts.oldest_seconds[queue], waited_ms / 1000)
        return counts

    @contextmanager
    def _renewing(self, flag: Flag) -> Iterator[None]:
        finished = threading.Event()

        def renew() -> None:
            while not finished.wait(self._lease_seconds / 4):
                with suppress(*REDIS_ERRORS):  # at worst the lease runs out, and the work is done twice
                    self._lease(flag, "renew")

        thread = threading.Thread(target=renew, name="lease", daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def _lease(self, flag: Flag, action: str) -> int:
        return int(self._database.run("lease", self._keys(flag), flag.name, action, self._lease_seconds * 1000))

    def _keys(self, flag: Flag) -> tuple[str, str]:
        return self._database.partition(flag.name).flags(flag.queue)
