"""The connection, the partitions and the Lua scripts: what every part of the store stands on."""

import hashlib
import time
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from redis import RedisCluster
from redis.exceptions import NoScriptError

from wight_service.errors import REDIS_ERRORS, Unavailable, too_new
from wight_service.settings import Settings
from wight_service.store.codec import FORMAT
from wight_service.store.connection import connect, node_of
from wight_service.store.keys import HOME_DIGITS, META, Partition


@cache
def _script(name: str) -> tuple[str, str]:
    """A script's SHA-1 and text, with the shared files that its `-- uses:` line names put in front."""
    folder = files("wight_service.store") / "lua"
    text = (folder / f"{name}.lua").read_text()
    used = [part for line in text.splitlines() if line.startswith("-- uses:") for part in line.split()[2:]]
    text = "".join((folder / "shared" / f"{part}.lua").read_text() for part in used) + text
    return hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest(), text


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Database:
    """Connects at first use, so a process can start while Redis is away. Any call may raise REDIS_ERRORS."""

    def __init__(self, settings: Settings, client: Any = None) -> None:
        self.settings = settings
        self._given = client
        self._failed_probes = 0

    @cached_property
    def client(self) -> Any:
        return self._given or connect(self.settings)

    @cached_property
    def partitions(self) -> tuple[Partition, ...]:
        """As many as the store recorded at its first start."""
        return tuple(map(Partition, range(self.check())))

    def check(self) -> int:
        """The store's number of partitions, recorded now if it is new. Raises Unavailable if its format is newer."""
        wanted = len(self.partitions) if "partitions" in vars(self) else self.settings.partitions
        stored_format, partitions = map(int, self.run("meta", [META], FORMAT, wanted))
        if stored_format > FORMAT:
            raise too_new(f"a store of format {stored_format}")
        return partitions

    def probe(self) -> None:
        """Raises unless games can be served. Of a Cluster one node will do, and after a failure the next is asked."""
        if not isinstance(self.client, RedisCluster):
            self.check()
            return
        one_on_each_node = list({node_of(self.client, each.key()): each for each in self.partitions}.values())
        try:
            self.client.exists(one_on_each_node[self._failed_probes % len(one_on_each_node)].key())
        except REDIS_ERRORS:
            self._failed_probes += 1
            raise

    def partition(self, any_id: str) -> Partition:
        return self.partitions[int(any_id[:HOME_DIGITS], 16) % len(self.partitions)]

    def run(self, script: str, keys: Sequence[str], *args: Any) -> Any:
        """Runs lua/<script>.lua. It may run twice, so each script that writes knows its own work."""
        sha, text = _script(script)
        try:
            return self.client.execute_command("EVALSHA", sha, len(keys), *keys, *args)
        except NoScriptError:
            return self.client.execute_command("EVAL", text, len(keys), *keys, *args)

    def confirm(self, kind: str, any_id: str, *entry: int | str, exists: bool = True) -> None:
        """Waits until WIGHT_WAIT_REPLICAS replicas have all written before now. Raises Unavailable.

        WAIT counts only the writes of its own connection, so a fresh write goes just ahead of it. The key, or in
        a log the `entry` (version and stamp), is looked up there too, since a failover may have come in between. It
        must be there or, with `exists` false as after a deletion, gone.
        """
        wanted = self.settings.wait_replicas
        if not wanted:
            return
        partition, server = self.partition(any_id), self.client
        key = partition.key(kind, any_id)
        if node := node_of(server, key):
            server = server.get_redis_connection(node)
        steps = server.pipeline(transaction=False)
        steps.eval(_script("confirm")[1], 2, key, partition.key("confirmed"), *entry)
        steps.wait(wanted, self.settings.wait_replicas_ms)
        is_there, replicas = steps.execute()
        if bool(is_there) != exists or replicas < wanted:
            # This may be a deposed primary that still takes writes. A new connection asks Sentinel again.
            server.connection_pool.disconnect(inuse_connections=False)
            raise Unavailable("not_replicated", "The change has not reached enough replicas. Send it again.")
