"""A deployment on loopback, and the faults that can befall it."""

import os
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest import mock

import redis

from tests.harness import servers
from tests.harness.cluster import cluster
from tests.harness.processes import eventually
from tests.harness.receiver import LOOPBACK
from tests.harness.s3 import S3Server
from tests.harness.sentinel import watched_pair
from tests.harness.service import Api, Worker

STORES = {"sentinel": watched_pair, "cluster": partial(cluster, replicated=True)}
ARCHIVES = ("folder", "s3")
DOWN_AFTER_SECONDS = 2
KEY = "the-key-of-the-fault-run"


class Deployment:
    """Two APIs, two workers, a broker, one of ARCHIVES, and one of STORES, in which each primary has a replica."""

    def __init__(self, stack, folder, dice, store, archive):
        self.dice, self.archive = dice, folder / "archive"
        self.s3 = stack.enter_context(S3Server(folder / "s3")) if archive == "s3" else None
        stack.enter_context(mock.patch.dict(os.environ, self.s3.environment if self.s3 else {}))
        self.store = stack.enter_context(STORES[store](folder, down_after_ms=DOWN_AFTER_SECONDS * 1000))
        self.broker = stack.enter_context(servers.RedisServer(folder / "broker"))
        # All that concerns the store is left at its default. The rest makes slow things happen within a run.
        self.settings = {
            "redis_url": self.store.url,
            "broker_url": self.broker.url,
            "archive_url": self.s3.url if self.s3 else self.archive.as_uri(),
            "archive_after_seconds": 0,  # so that archivers race the moves all the time
            "archive_timeout_seconds": 1,
            "sweep_seconds": 1,
            "api_keys": f"club:{KEY}",
            "webhook_allow": LOOPBACK,
            "webhook_delay_seconds": 1,
            "webhook_timeout_seconds": 1,
        }
        self.workers = [stack.enter_context(Worker(folder / f"worker-{n}.log", **self.settings)) for n in (1, 2)]
        self.apis = [stack.enter_context(Api(folder / f"api-{n}.log", **self.settings)) for n in (1, 2)]

    def faults(self):
        """Each kind by name. A fault returns when what it broke has been started again."""
        victims = {
            "an API": lambda: self.dice.choice(self.apis),
            "a worker": lambda: self.dice.choice(self.workers),
            "the broker": lambda: self.broker,
            "the store": self._primary,
            **({"the archive": lambda: self.s3} if self.s3 else {}),
        }
        return {
            **{f"kill {name}": lambda pick=pick: self._kill(pick()) for name, pick in victims.items()},
            **{f"pause {name}": lambda pick=pick: self._pause(pick()) for name, pick in victims.items()},
            "kill the replica": lambda: self._kill(self._replica()),
            **({} if self.s3 else {"take the archive away": self._unmount}),
            "flush the broker": self.broker.client.flushall,
            "fail over from a dead store": lambda: self._fail_over(lambda p: p.kill(), lambda p: p.start()),
            "fail over from a hung store": lambda: self._fail_over(lambda p: p.pause(), lambda p: p.resume()),
            "fail over as planned": lambda: self.store.fail_over(self.dice),
        }

    def settle(self):
        eventually(self.store.in_step, "the replica to follow again", ignoring=redis.RedisError)

    def _primary(self):
        return self.dice.choice(self.store.primaries())

    def _replica(self):
        primaries = self.store.primaries()
        return self.dice.choice([server for server in self.store.servers if server not in primaries])

    def _kill(self, process):
        process.kill()
        time.sleep(self.dice.uniform(0, 1))
        process.start()

    def _pause(self, process):
        process.pause()
        time.sleep(self.dice.uniform(0.3, 4))  # some outlast the socket timeout, and some do not
        process.resume()

    def _unmount(self):
        eventually((self.archive / "games").exists, "the archive to be made")
        moved = self.archive.rename(self.archive.with_name("unmounted"))
        time.sleep(self.dice.uniform(2, 4))
        moved.rename(self.archive)

    def _fail_over(self, strike, revive):
        old = self._primary()
        strike(old)
        eventually(lambda: old not in self.store.primaries(), "the replica to be promoted")
        revive(old)  # it comes back believing that it is the primary


@contextmanager
def deployed(folder, dice, store, archive):
    with ExitStack() as stack:
        yield Deployment(stack, folder, dice, store, archive)
