"""Deadlines: counting the time with service, and reminding a late player, seating a stand-in or resigning."""

import logging
import threading
import time
from contextlib import suppress

from wight_service.actions import webhooks
from wight_service.errors import Overtaken, Refusal
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.outbox.sweep import TICK_SECONDS
from wight_service.service import Service
from wight_service.store.deadlines.deadlines import BEAT_MS, LOCK_SECONDS, Process
from wight_service.store.server.outages import REDIS_ERRORS

logger = logging.getLogger(__name__)


def enforce(service: Service) -> None:
    """Acts on some of the deadlines that have passed. A game or a node that fails holds up no other."""
    served_until = service.deadlines.uptime().until
    for partition in service.database.partitions:
        with suppress(*REDIS_ERRORS):  # the sweep reports an outage
            for taken in service.deadlines.take(partition, served_until):
                try:
                    service.deadlines.settle(taken, _attend(service, taken.game_id))
                except Exception as error:  # it is given out again
                    logger.warning("A deadline was not enforced: %r", error, extra={"flag": taken.game_id[:8]})


def start_enforcing(service: Service) -> None:
    """In a thread of its own for as long as the process lives, so that a slow archive never holds up the sweep."""

    def run() -> None:
        while True:
            try:
                with suppress(*REDIS_ERRORS):
                    enforce(service)
            except Exception as error:  # whatever it was, the next round must come
                logger.warning("Deadlines were not enforced: %r", error)
            time.sleep(TICK_SECONDS)

    threading.Thread(target=run, name="deadlines", daemon=True).start()
    start_beating(service, "worker")


def start_beating(service: Service, role: Process) -> None:
    """Time counts for deadlines only while both an API process and a worker of the queue `games` beat."""

    def run() -> None:
        while not service.changes.is_closed:
            with suppress(Exception):  # whatever it was, it is time without service, which others report
                service.deadlines.beat(role)
            time.sleep(BEAT_MS / 1000)

    threading.Thread(target=run, name="uptime", daemon=True).start()


def _attend(service: Service, game_id: str) -> int | None:
    """Gives the time at which to look at the game again."""

    def edit(hosted: HostedGame) -> Record:
        uptime = service.deadlines.uptime()
        if hosted.wake_at is None or hosted.wake_at > uptime.until:
            raise Overtaken
        hosted.require_open(service.settings.max_entries)  # nobody is late where nobody can move
        record = hosted.overdue(uptime)
        # First for later, so that a crash after the write cannot lose the notice.
        webhooks.tell_of_lateness(service, hosted.with_record(record), LOCK_SECONDS)
        return record

    try:
        with suppress(Overtaken):
            webhooks.tell_of_lateness(service, service.games.change(game_id, edit, at_head=True))
        return service.hosted_games.read(game_id).wake_at
    except Refusal:  # the game is gone, or its log is full
        return None
