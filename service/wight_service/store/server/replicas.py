"""How many replicas must have a write, so that a failover cannot lose it: every one that might be promoted."""

import time
from contextlib import suppress
from typing import Any

from redis import RedisCluster
from redis.sentinel import SentinelConnectionPool

from wight_service.store.server.outages import REDIS_ERRORS

# A replica reports every second, so one that has been silent for longer has stopped following.
MOST_LAG_SECONDS = 2
# With neither Sentinel nor a Cluster to ask, a replica that has left may have been promoted. It counts this long.
FAILOVER_SECONDS = 60


def following(info: dict[str, Any]) -> int:
    """How many replicas keep up with the server that gave this INFO."""
    return sum(each["state"] == "online" and each.get("lag", 0) <= MOST_LAG_SECONDS for each in _attached(info))


class Candidates:
    """Counts the replicas that might take over from a primary. A deposed primary does not list the one that has."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._count, self._counted_at = 0, float("-inf")
        self._watched: list[dict[str, Any]] = []

    def count(self, key: str, info: dict[str, Any]) -> int:
        """For the primary that has `key`, and that gave this INFO."""
        if isinstance(self._client, RedisCluster):
            return max(following(info), self._in_cluster(key))
        if isinstance(pool := self._client.connection_pool, SentinelConnectionPool):
            return max(following(info), self._under_sentinel(pool, info))
        if following(info) >= self._count or time.monotonic() - self._counted_at > FAILOVER_SECONDS:
            self._count, self._counted_at = following(info), time.monotonic()
        return self._count

    def are_known(self) -> bool:
        """Whether Sentinel knows of a replica, even one that is down."""
        return bool(self._watched)

    def _in_cluster(self, key: str) -> int:
        """CLUSTER SLOTS leaves out the replicas that the Cluster has given up."""
        slot, primary = self._client.keyslot(key), self._client.get_node_from_key(key)
        spans = self._client.get_redis_connection(primary).execute_command("CLUSTER SLOTS")
        return next((len(replicas) for first, last, _, *replicas in spans if first <= slot <= last), 0)

    def _under_sentinel(self, pool: Any, info: dict[str, Any]) -> int:
        if time.monotonic() - self._counted_at >= 1:
            self._counted_at = time.monotonic()  # first, so that Sentinels that hang hold up few requests
            with suppress(*REDIS_ERRORS):  # no failover happens without them
                pool.get_master_address()  # leaves a deposed primary, and puts a Sentinel that answers first
                self._watched = pool.sentinel_manager.sentinels[0].sentinel_slaves(pool.service_name)
        copying = {(each["ip"], each["port"]) for each in _attached(info) if each["state"] != "online"}
        return sum(not each["is_sdown"] and (each["ip"], each["port"]) not in copying for each in self._watched)


def _attached(info: dict[str, Any]) -> list[dict[str, Any]]:
    return [value for name, value in info.items() if name.startswith("slave") and name[5:].isdecimal()]
