"""A real Cluster of three primaries, with or without a replica each."""

import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from tests.harness.processes import eventually, free_port
from tests.harness.servers import DURABLE, RedisServer, url_of

PRIMARIES = 3
CLUSTERED = (*DURABLE, "--cluster-enabled", "yes", "--cluster-require-full-coverage", "no")


def _ask(server, *words):
    return server.client.execute_command("CLUSTER", *words)


@dataclass
class Cluster:
    url: str
    servers: list

    def primaries(self):
        ports = {port for _, _, port in self._slots()}
        return [server for server in self.servers if server.port in ports]

    def holder(self, key):
        """The primary that has this key's slot."""
        port = next(port for first, last, port in self._slots() if first <= key_slot(key.encode()) <= last)
        return next(server for server in self.servers if server.port == port)

    def in_step(self):
        """Whether all nodes agree on who has which slots, and each primary has its replica if there are any."""
        if not all(b"cluster_state:ok" in _ask(each, "INFO") for each in self.servers):
            return False
        views = [
            [(*span[:2], *(node[1] for node in span[2:])) for span in _ask(each, "SLOTS")] for each in self.servers
        ]
        if any(view != views[0] for view in views):
            return False
        is_replicated = all(len(span) == 4 for span in views[0]) and all(
            each.has_replica() for each in self.primaries()
        )
        return is_replicated or len(self.servers) == PRIMARIES

    def fail_over(self, dice):
        """As an operator does. With FORCE or TAKEOVER, the old primary takes writes until it hears of its successor."""
        heir = dice.choice([server for server in self.servers if server not in self.primaries()])
        manner = dice.choice([(), ("FORCE",), ("TAKEOVER",)])

        def is_done():
            if heir.client.info("replication")["role"] == "master":
                return heir in self.primaries()
            _ask(heir, "FAILOVER", *manner)
            time.sleep(2)  # asking again starts it anew
            return False

        eventually(is_done, "the planned failover", ignoring=redis.ResponseError)

    def move_slot(self, key, target, meanwhile=lambda: None):
        """Moves this key's slot as `redis-cli --cluster reshard` does, and calls `meanwhile` before each key."""
        slot, source = key_slot(key.encode()), self.holder(key)
        _ask(target, "SETSLOT", slot, "IMPORTING", _ask(source, "MYID"))
        _ask(source, "SETSLOT", slot, "MIGRATING", _ask(target, "MYID"))
        while keys := _ask(source, "GETKEYSINSLOT", slot, 1):
            meanwhile()
            source.client.migrate("127.0.0.1", target.port, keys, 0, 20_000)
        for server in (target, source):
            _ask(server, "SETSLOT", slot, "NODE", _ask(target, "MYID"))
        eventually(self.in_step, "every node to hear of the move")

    def _slots(self):
        witness = next(server for server in self.servers if server.running and not server.is_paused)
        return [(first, last, primary[1]) for first, last, primary, *_ in _ask(witness, "SLOTS")]


@contextmanager
def cluster(folder, replicated=False, down_after_ms=15_000, tls=None):
    with ExitStack() as stack:
        flags = (*CLUSTERED, "--cluster-node-timeout", down_after_ms, "--cluster-replica-validity-factor", 0)
        bus_ports = [free_port() for _ in range(PRIMARIES * (2 if replicated else 1))]
        servers = [
            stack.enter_context(RedisServer(folder / f"node-{n}", *flags, "--cluster-port", port, tls=tls))
            for n, port in enumerate(bus_ports)
        ]
        for n, server in enumerate(servers[:PRIMARIES]):
            _ask(server, "ADDSLOTSRANGE", SLOTS * n // PRIMARIES, SLOTS * (n + 1) // PRIMARIES - 1)
            _ask(server, "SET-CONFIG-EPOCH", n + 1)
        for server in servers[1:]:
            _ask(server, "MEET", "127.0.0.1", servers[0].port, bus_ports[0])
        for primary, replica in zip(servers, servers[PRIMARIES:], strict=False):
            _follow(replica, primary)
        made = Cluster(url_of(servers, "cluster", tls=tls), servers)
        eventually(made.in_step, "the cluster to form")
        yield made


def _follow(replica, primary):
    name = _ask(primary, "MYID")
    eventually(lambda: _ask(replica, "REPLICATE", name), "the nodes to meet", ignoring=redis.ResponseError)
