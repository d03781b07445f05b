"""What the service says about itself: its limits, whether it is ready, and the metrics that are read from Redis."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from wight.files import MAX_FILE_BYTES
from wight.types import Limits
from wight_engine.wording import say
from wight_service.actions import access
from wight_service.errors import Unavailable
from wight_service.metrics import Reading
from wight_service.service import Service
from wight_service.settings import QUEUES, Settings
from wight_service.store.server.outages import REDIS_ERRORS

logger = logging.getLogger(__name__)


def limits(settings: Settings, is_local: bool) -> dict[str, int | None]:
    """The limits in force for the caller. None means that there is no limit."""
    return {
        **{name: getattr(settings, name) for name in Limits.__annotations__},
        **{f"rate_{kind}": access.rate_in_force(settings, kind, is_local) for kind in get_args(access.RateKind)},
        "max_import_bytes": min(settings.max_import_bytes, MAX_FILE_BYTES),
        "max_waiters_per_caller": settings.waiters_per_caller(is_local),
        "max_key_games": settings.max_key_games or None,
        "max_address_games": access.games_per_address(settings, is_local),
        "max_daily_rated_lobbies": access.daily_rated_lobbies(settings, is_local),
        "game_ttl_seconds": settings.game_ttl_seconds or None,
    }


def require_ready(service: Service) -> None:
    """Raises unless this process can serve games. That needs the store, and neither the broker nor a worker."""
    if service.changes.is_closed:
        raise Unavailable("shutting_down", say("This process is stopping."))
    service.database.probe()


def report_unusable_store(service: Service) -> None:
    """Logs why the store must not be used, if so. A store that is away is checked when it is first used."""
    with suppress(*REDIS_ERRORS):
        try:
            service.database.probe()
        except Unavailable as error:
            logger.error(error.message)


def readings(service: Service) -> list[Reading]:
    """It never raises for a Redis that is away, but leaves out that server's readings."""
    found: list[Reading] = []
    for source, read in (("store", _store_readings), ("broker", _broker_readings)):
        is_up = True
        try:
            found += read(service)
        except (*REDIS_ERRORS, Unavailable) as error:
            logger.warning("The %s gave no readings: %r", source, error)
            is_up = False
        found.append(Reading(f"wight_{source}_up", f"Whether the {source} answers.", is_up))
    return found


def _store_readings(service: Service) -> Iterator[Reading]:
    pending, failing, oldest = service.outbox.counts()
    yield Reading("wight_flags", "Pending work.", pending, "queue")
    yield Reading("wight_failing_flags", "Pending work that has been tried three times or more.", failing, "queue")
    yield Reading("wight_oldest_flag_seconds", "The longest that pending work has gone unattended.", oldest, "queue")
    yield Reading("wight_store_memory_ratio", "How full the fullest server is.", service.memory.fullest())


def _broker_readings(service: Service) -> Iterator[Reading]:
    depths = {queue: service.broker.depth(queue) for queue in QUEUES}
    yield Reading("wight_queue_depth", "Tasks waiting in the broker.", depths, "queue")
