"""Whether a server could forget a write that it has answered."""

from typing import Any

from redis.exceptions import ResponseError

from wight_engine.wording import joined, say
from wight_service.store.server.outages import Unusable


def require_durable(server: Any, info: dict[str, Any], *, may_read_config: bool, is_replicated: bool) -> None:
    """Raises Unusable, saying what to set. A store `is_replicated` if it has a replica, and writes wait for it."""
    faults = []
    # A policy of `volatile-` spares games, but evicts lobbies, batches and idempotency keys.
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        faults.append(say("It evicts keys ({policy}): set `maxmemory-policy noeviction`.", policy=policy))
    if not is_replicated:
        remedy = say("or else give it replicas, and let WIGHT_WAIT_REPLICAS wait for them")
        if not info.get("aof_enabled"):
            faults.append(
                say("A restart empties it: set `appendonly yes` and `appendfsync always`, {remedy}.", remedy=remedy)
            )
        elif may_read_config and (fsync := _fsync(server)) != "always":
            faults.append(
                say(
                    "A power cut takes its last writes ({fsync}): set `appendfsync always`, {remedy}.",
                    fsync=fsync,
                    remedy=remedy,
                )
            )
    if faults:
        throwaway = say("For a throwaway store, set WIGHT_ALLOW_DATA_LOSS=true.")
        raise Unusable(joined([say("The store could lose accepted moves."), *faults, throwaway]))


def _fsync(server: Any) -> str:
    """INFO does not tell, so a managed store that hides its configuration has to be trusted."""
    try:
        return str(server.config_get("appendfsync").get("appendfsync", "always"))
    except ResponseError:
        return "always"
