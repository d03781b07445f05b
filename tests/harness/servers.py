"""Real Redis servers for tests: alone, watched by Sentinel, or as a Cluster."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from cli.launcher.binaries import find_server
from tests.harness.processes import Process, eventually, free_port

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
CLUSTERED = ("--appendonly", "yes", "--cluster-enabled", "yes", "--cluster-require-full-coverage", "no")


class RedisServer(Process):
    """One server on loopback, with its files in `folder`. Its configuration file lets Sentinel's changes last."""

    def __init__(self, folder, *flags, password=None, config=""):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}/0"
        self.client = redis.Redis(
            "127.0.0.1", self.port, password=password, protocol=2, socket_timeout=20, retry=Retry(NoBackoff(), 0)
        )
        login = f"requirepass {password}\n" if password else ""
        (folder / "server.conf").write_text(f"bind 127.0.0.1\nport {self.port}\n{login}{config}\n")
        flags = flags if "--sentinel" in flags else ("--save", "", "--repl-diskless-sync-delay", 0, *flags)
        super().__init__([find_server(), folder / "server.conf", *flags], folder / "server.log", cwd=folder)

    def ready(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False


@dataclass
class Group:
    url: str
    servers: list
    sentinels: tuple = ()

    def primary(self):
        """The server that Sentinel names."""
        _, port = self.sentinels[0].client.execute_command("SENTINEL", "get-master-addr-by-name", "wight")
        return next(server for server in self.servers if server.port == int(port))

    def in_step(self):
        """Whether the replica follows the primary, and Sentinel knows that it does."""
        replicas = self.sentinels[0].client.sentinel_slaves("wight")
        linked = [each for each in replicas if each["master-link-status"] == "ok" and each["flags"] == "slave"]
        return bool(linked) and self.primary().client.info("replication").get("slave0", {}).get("state") == "online"


@contextmanager
def cluster(folder, size=3):
    with ExitStack() as stack:
        bus_ports = [free_port() for _ in range(size)]
        servers = [
            stack.enter_context(RedisServer(folder / f"node-{n}", *CLUSTERED, "--cluster-port", port))
            for n, port in enumerate(bus_ports)
        ]
        for n, server in enumerate(servers):
            server.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 16384 * n // size, 16384 * (n + 1) // size - 1)
            server.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
        for server in servers[1:]:
            server.client.execute_command("CLUSTER", "MEET", "127.0.0.1", servers[0].port, bus_ports[0])
        eventually(
            lambda: all(b"cluster_state:ok" in each.client.execute_command("CLUSTER", "INFO") for each in servers),
            "the cluster to form",
        )
        yield Group("redis+cluster://" + ",".join(f"127.0.0.1:{each.port}" for each in servers), servers)


@contextmanager
def watched_pair(folder, password="store-password", down_after_ms=2000):
    """A durable primary, its replica, and a Sentinel with a password of its own."""
    with ExitStack() as stack:
        flags = (*DURABLE, "--masterauth", password)
        first = stack.enter_context(RedisServer(folder / "first", *flags, password=password))
        following = f"replicaof 127.0.0.1 {first.port}"
        second = stack.enter_context(RedisServer(folder / "second", *flags, password=password, config=following))
        eventually(lambda: second.client.info("replication")["master_link_status"] == "up", "the replica to follow")
        watching = (
            f"sentinel monitor wight 127.0.0.1 {first.port} 1\nsentinel auth-pass wight {password}\n"
            f"sentinel down-after-milliseconds wight {down_after_ms}\nsentinel failover-timeout wight 5000"
        )
        sentinel = RedisServer(folder / "sentinel", "--sentinel", password="watch-password", config=watching)
        stack.enter_context(sentinel)
        url = f"redis+sentinel://:{password}@127.0.0.1:{sentinel.port}/wight?sentinel_password=watch-password"
        group = Group(url, [first, second], (sentinel,))
        eventually(group.in_step, "Sentinel to find the replica")
        yield group
