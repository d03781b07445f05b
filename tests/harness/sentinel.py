"""A real primary and its replicas, watched by Sentinel."""

from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import redis

from tests.harness.processes import eventually
from tests.harness.servers import DURABLE, RedisServer, url_of

PASSWORD, SENTINEL_PASSWORD = "store-password", "watch-password"


@dataclass
class WatchedPair:
    url: str
    servers: list
    sentinel: RedisServer

    def primaries(self):
        """The one server that Sentinel names."""
        _, port = self.sentinel.client.execute_command("SENTINEL", "get-master-addr-by-name", "wight")
        return [server for server in self.servers if server.port == int(port)]

    def in_step(self):
        """Whether each replica follows the primary, and Sentinel knows that it does and plans no failover."""
        replicas = self.sentinel.client.sentinel_slaves("wight")
        linked = [each for each in replicas if each["master-link-status"] == "ok" and each["flags"] == "slave"]
        is_calm = self.sentinel.client.sentinel_master("wight")["flags"] == "master"
        return is_calm and len(linked) == len(self.servers) - 1 and self.primaries()[0].has_replica()

    def fail_over(self, dice=None):
        """As an operator does before maintenance. The old primary takes writes for some seconds after this returns."""
        old, ask = self.primaries(), self.sentinel.client.execute_command

        def is_done():
            with suppress(redis.ResponseError):  # one is under way, or Sentinel doubts the replica for now
                if self.primaries() == old:
                    ask("SENTINEL", "FAILOVER", "wight")
            return self.primaries() != old

        eventually(is_done, "the planned failover")


@contextmanager
def watched_pair(folder, down_after_ms=2000, tls=None, replicas=1):
    """All are durable, and the Sentinel has a password of its own."""
    with ExitStack() as stack:

        def start(name, *flags, password=PASSWORD, config=""):
            return stack.enter_context(RedisServer(folder / name, *flags, password=password, tls=tls, config=config))

        flags = (*DURABLE, "--masterauth", PASSWORD)
        first = start("first", *flags)
        others = [start(f"replica-{n}", *flags, config=f"replicaof 127.0.0.1 {first.port}") for n in range(replicas)]
        eventually(lambda: all(each.client.info()["master_link_status"] == "up" for each in others), "them to follow")
        watching = (
            f"sentinel monitor wight 127.0.0.1 {first.port} 1\nsentinel auth-pass wight {PASSWORD}\n"
            f"sentinel down-after-milliseconds wight {down_after_ms}\nsentinel failover-timeout wight 5000"
        )
        sentinel = start("sentinel", "--sentinel", password=SENTINEL_PASSWORD, config=watching)
        url = url_of([sentinel], "sentinel", "/wight", PASSWORD, tls, sentinel_password=SENTINEL_PASSWORD)
        pair = WatchedPair(url, [first, *others], sentinel)
        eventually(pair.in_step, "Sentinel to find the replica")
        yield pair
