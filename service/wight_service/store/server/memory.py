"""The memory guard: a nearly full server takes nothing that can wait, so that the games under way have room."""

import time

from redis.cluster import ClusterNode

from wight_engine.wording import say
from wight_service.errors import Unavailable
from wight_service.store.keys import Partition
from wight_service.store.server.connection import info_of, node_of
from wight_service.store.server.database import Database

CHECK_SECONDS = 1.0
# The limit of a server with no `maxmemory`. The rest of its machine is for the fork that rewrites its file.
SHARE_OF_MACHINE = 2 / 3


def full() -> Unavailable:
    message = say("The service is nearly full, and starts nothing new. Games under way go on.")
    return Unavailable("store_full", message, retry_after=60)


class Memory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._readings: dict[ClusterNode | None, tuple[float, float]] = {}

    def has_room(self, any_id: str) -> bool:
        """False if the server that would hold this game, job or batch is nearly full."""
        return self._used(self._database.partition(any_id)) * 100 < self._database.settings.memory_guard_percent

    def require_room(self, any_id: str) -> None:
        if not self.has_room(any_id):
            raise full()

    def fullest(self) -> float:
        """The share of its limit that the fullest server uses."""
        return max(map(self._used, self._database.partitions))

    def _used(self, partition: Partition) -> float:
        client = self._database.client
        node = node_of(client, partition.key())
        checked, share = self._readings.get(node, (float("-inf"), 0.0))
        if time.monotonic() - checked >= CHECK_SECONDS:
            memory = info_of(client, node, "memory")
            counted = memory["used_memory"] - memory.get("mem_not_counted_for_evict", 0)
            limit = memory.get("maxmemory") or memory.get("total_system_memory", 0) * SHARE_OF_MACHINE
            share = counted / limit if limit else 0.0
            self._readings[node] = time.monotonic(), share
        return share
