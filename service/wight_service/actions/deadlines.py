"""What the workers of the queue `games` do when a deadline passes: remind the player, or seat a stand-in."""

import logging
import threading
import time
from contextlib import suppress

from wight_service.actions import webhooks
from wight_service.errors import Overtaken, Refusal
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.model.stamps import now_ms
from wight_service.outbox.sweep import TICK_SECONDS
from wight_service.service import Service
from wight_service.store.outages import REDIS_ERRORS

logger = logging.getLogger(__name__)


def enforce(service: Service) -> None:
    """Acts on some of the deadlines that have passed. A game or a node that fails holds up no other."""
    for partition in service.database.partitions:
        with suppress(*REDIS_ERRORS):  # the sweep reports an outage
            for taken in service.deadlines.take(partition):
                try:
                    service.deadlines.settle(taken, _attend(service, taken.game_id))
                except Exception as error:  # it is given out again
                    logger.warning("A deadline was not enforced: %r", error, extra={"flag": taken.game_id[:8]})


def start_enforcing(service: Service) -> None:
    """In a thread of its own for as long as the process lives, so that a slow archive never holds up the sweep."""

    def run() -> None:
        while True:
            try:
                enforce(service)
            except Exception as error:  # whatever it was, the next round must come
                logger.warning("Deadlines were not enforced: %r", error)
            time.sleep(TICK_SECONDS)

    threading.Thread(target=run, name="deadlines", daemon=True).start()


def _attend(service: Service, game_id: str) -> int | None:
    """Gives the time at which to look at the game again."""

    def edit(hosted: HostedGame) -> Record:
        if hosted.wake_at is None or hosted.wake_at > now_ms():
            raise Overtaken
        if hosted.record.clock and not hosted.record.clock.stand_in:
            webhooks.remind(service, hosted)  # first, so that a crash cannot lose it
        return hosted.overdue()

    try:
        with suppress(Overtaken):
            service.games.change(game_id, edit, at_head=True)
        return service.hosted_games.read(game_id).wake_at
    except Refusal:  # the game is gone
        return None
