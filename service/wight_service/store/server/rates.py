"""Rate limits, counted in Redis so that all replicas share them."""

import math

from wight_engine.wording import template
from wight_service.errors import Refusal
from wight_service.store.keys import Key, digest
from wight_service.store.server.connection import node_of
from wight_service.store.server.database import Database
from wight_service.store.server.outages import REDIS_ERRORS
from wight_service.store.server.scripts import Rate

WINDOW_SECONDS, DAY_SECONDS = 60, 86_400
_LIMITS = {
    "creations": template("The limit is {most:,} creations a minute."),
    "commands": template("The limit is {most:,} commands a minute."),
    "jobs": template("The limit is {most:,} jobs a minute."),
    "reads": template("The limit is {most:,} reads a minute."),
    "rated_lobbies": template("The limit is {most:,} rated lobbies a day."),
}


def spend(database: Database, kind: str, caller: str, most: int, is_daily: bool = False) -> None:
    """Counts one request. Raises Refusal if the caller has made their `most` of this kind in the minute, or the day."""
    counter, seconds = digest(kind, caller), DAY_SECONDS if is_daily else WINDOW_SECONDS
    key = database.partition(counter).name(Key.rate, counter)
    try:
        count, left_ms = database.run(Rate(counter=counter, window_ms=seconds * 1000))
    except REDIS_ERRORS:
        if node_of(database.client, key):  # one failed node of a Cluster must not block games on the others
            return
        raise
    if count > most:
        message = _LIMITS[kind].format(most=most)
        raise Refusal("rate_limited", message, retry_after=max(1, math.ceil(left_ms / 1000)))
