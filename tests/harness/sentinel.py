"""A real primary and its replica, watched by Sentinel."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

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
        """Whether the replica follows the primary, and Sentinel knows that it does."""
        replicas = self.sentinel.client.sentinel_slaves("wight")
        linked = [each for each in replicas if each["master-link-status"] == "ok" and each["flags"] == "slave"]
        return bool(linked) and self.primaries()[0].has_replica()


@contextmanager
def watched_pair(folder, down_after_ms=2000, tls=None):
    """Both are durable, and the Sentinel has a password of its own."""
    with ExitStack() as stack:

        def start(name, *flags, password=PASSWORD, config=""):
            return stack.enter_context(RedisServer(folder / name, *flags, password=password, tls=tls, config=config))

        flags = (*DURABLE, "--masterauth", PASSWORD)
        first = start("first", *flags)
        second = start("second", *flags, config=f"replicaof 127.0.0.1 {first.port}")
        eventually(lambda: second.client.info("replication")["master_link_status"] == "up", "the replica to follow")
        watching = (
            f"sentinel monitor wight 127.0.0.1 {first.port} 1\nsentinel auth-pass wight {PASSWORD}\n"
            f"sentinel down-after-milliseconds wight {down_after_ms}\nsentinel failover-timeout wight 5000"
        )
        sentinel = start("sentinel", "--sentinel", password=SENTINEL_PASSWORD, config=watching)
        url = url_of([sentinel], "sentinel", "/wight", PASSWORD, tls, sentinel_password=SENTINEL_PASSWORD)
        pair = WatchedPair(url, [first, second], sentinel)
        eventually(pair.in_step, "Sentinel to find the replica")
        yield pair
