"""The sweep: sending a task again for pending work whose task was lost."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from wight_service.model.credentials import key_sender
from wight_service.model.work import Notify, Work
from wight_service.outbox.broker import Broker
from wight_service.outbox.pending import Outbox
from wight_service.settings.queues import QUEUE_TERMS
from wight_service.store.batches.batches import SUMMARY, Batches
from wight_service.store.games.hosted_games import HostedGames

# Longer than the delay with which the broker sends a fold's task.
PATIENCE_SECONDS = 2
# How often a queue of timed work is swept, which is the most that such work is late.
TICK_SECONDS = 1

logger = logging.getLogger(__name__)

# By queue: other periodic work that the workers of that queue do after each sweep.
Chores = Mapping[str, Callable[[], None]]


class Sweeper:
    def __init__(self, outbox: Outbox, broker: Broker, notify: Notify, games: HostedGames, batches: Batches) -> None:
        self._outbox, self._broker, self._notify = outbox, broker, notify
        self._games, self._batches = games, batches

    def sweep(self, queue: str) -> int:
        """Says how many tasks it sent again. Raises if the store or the broker is away."""
        terms = QUEUE_TERMS[queue]
        usual = 0 if terms.is_timed else PATIENCE_SECONDS
        patience = terms.backlog_patience_seconds if self._broker.depth(queue) else usual
        sent = 0
        for work in self._outbox.overdue(queue, patience):
            self._notify(self._with_its_place(work))
            sent += 1
        return sent

    def start(self, queues: Sequence[str], every_seconds: float, chores: Chores) -> None:
        """Sweeps in threads, for as long as the process lives."""
        for is_timed, seconds in ((False, every_seconds), (True, TICK_SECONDS)):
            if alike := [queue for queue in queues if QUEUE_TERMS[queue].is_timed == is_timed]:
                threading.Thread(target=self._run, args=(alike, seconds, chores), name="sweep", daemon=True).start()

    def _with_its_place(self, work: Work) -> Work:
        """The outbox has only names, so the owner and the urgency come from the game or the batch."""
        with suppress(Exception):  # what cannot be read still needs its task, which discards it or backs off
            if work.queue == "bots":
                return Work.of_bots(work.name, self._games.record(work.name))
            if work.queue == "batches":
                batch_id, _, part = work.name.partition("/")
                return replace(work, owner=key_sender(self._batches.read(batch_id).owner), is_urgent=part == SUMMARY)
        return work

    def _run(self, queues: Sequence[str], every_seconds: float, chores: Chores) -> None:
        while True:
            for queue in queues:
                try:
                    if (sent := self.sweep(queue)) and not QUEUE_TERMS[queue].is_timed:
                        logger.info("The sweep sent tasks again.", extra={"queue": queue, "tasks": sent})
                    if chore := chores.get(queue):
                        chore()
                except Exception as error:  # whatever it was, the next sweep must come
                    logger.warning("The sweep failed: %r", error, extra={"queue": queue})
            time.sleep(every_seconds)
