"""The connection, the partitions and the Lua scripts: the base of every other part of the store."""

from functools import cached_property
from typing import Any

from redis import RedisCluster
from redis.exceptions import NoPermissionError, NoScriptError

from wight_service.errors import Unavailable, too_new
from wight_service.settings import Settings
from wight_service.store.archive.stubs import MARKER, Archived
from wight_service.store.codec import FORMAT
from wight_service.store.connection import connect, node_of
from wight_service.store.keys import HOME_DIGITS, Partition
from wight_service.store.outages import REDIS_ERRORS, NotPermitted
from wight_service.store.scripts.base import Result, Script
from wight_service.store.scripts.server import Confirm, Meta, Permissions


class Database:
    """Connects at first use, so a process can start while Redis is away. Any call may raise REDIS_ERRORS."""

    def __init__(self, settings: Settings, client: Any = None) -> None:
        self.settings = settings
        self._given = client
        self._failed_probes = 0
        self._is_permitted = False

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
        stored_format, partitions = self.run(Meta(format=FORMAT, partitions=wanted), Partition(0))
        if stored_format > FORMAT:
            raise too_new(f"a store of format {stored_format}")
        return partitions

    def check_permissions(self, partition: Partition | None = None) -> None:
        """Raises NotPermitted, and then no script runs until a check has passed: it might stop halfway."""
        try:
            missing = self._evaluate(Permissions(waits=self.settings.wait_replicas > 0), partition or Partition(0))
        except NoPermissionError as error:
            missing = [f"scripts on the keys wight:* ({error})"]
        self._is_permitted = not missing
        if missing:
            raise NotPermitted(", ".join(missing))

    def probe(self) -> None:
        """Raises unless games can be served. In a Cluster it asks one node, and the next one after each failure."""
        if not isinstance(self.client, RedisCluster):
            self.check_permissions()
            self.check()
            return
        one_on_each_node = list({node_of(self.client, each.key()): each for each in self.partitions}.values())
        try:
            self.check_permissions(one_on_each_node[self._failed_probes % len(one_on_each_node)])
        except REDIS_ERRORS:
            self._failed_probes += 1
            raise

    def partition(self, any_id: str) -> Partition:
        return self.partitions[int(any_id[:HOME_DIGITS], 16) % len(self.partitions)]

    def run(self, script: Script[Result], partition: Partition | None = None) -> Result:
        """Runs a script in the partition of its game, job or batch, or else in the one given.

        Raises Archived if the script returns a stub.
        """
        partition = partition or self.partition(script.home)
        if not self._is_permitted:
            self.check_permissions(partition)
        return self._evaluate(script, partition)

    def _evaluate(self, script: Script[Result], partition: Partition) -> Result:
        source, call = script.call(partition)
        try:
            reply = self.client.execute_command("EVALSHA", source.sha, *call)
        except NoScriptError:
            reply = self.client.execute_command("EVAL", source.text, *call)
        if isinstance(reply, bytes) and reply.startswith(MARKER):
            raise Archived(reply)
        return script.parse(reply)

    def confirm(
        self, kind: str, any_id: str, version: int | None = None, stamp: str | None = None, *, exists: bool = True
    ) -> None:
        """Waits until WIGHT_WAIT_REPLICAS replicas have every write made so far. Raises Unavailable.

        WAIT counts only the writes of its own connection, so a fresh write is sent just ahead of it. A failover may
        have lost the caller's write in between, so the same script checks that the key is there (or gone, if `exists`
        is false). For a log, it checks the entry with this `version` and `stamp`.
        """
        wanted = self.settings.wait_replicas
        if not wanted:
            return
        partition, server = self.partition(any_id), self.client
        key = partition.key(kind, any_id)
        if node := node_of(server, key):
            server = server.get_redis_connection(node)
        steps = server.pipeline(transaction=False)
        source, call = Confirm(kind_and_id=f"{kind}:{any_id}", version=version, stamp=stamp).call(partition)
        steps.eval(source.text, *call)
        steps.wait(wanted, self.settings.wait_replicas_ms)
        is_there, replicas = steps.execute()
        if bool(is_there) != exists or replicas < wanted:
            # This may be a deposed primary that still takes writes. A new connection asks Sentinel again.
            server.connection_pool.disconnect(inuse_connections=False)
            raise Unavailable("not_replicated", "The change has not reached enough replicas. Send it again.")
