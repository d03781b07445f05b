"""Lets Celery go on sending and taking tasks on a server that is at its `maxmemory`, as the store's scripts do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kombu.transport import TRANSPORT_ALIASES, redis
from redis import Redis
from redis.client import Pipeline
from redis.exceptions import OutOfMemoryError

# Redis refuses a script only at its first write, and never a write that can only free memory. This one removes nothing.
PAST_THE_LIMIT = "redis.call('HDEL', KEYS[2], '') return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))"
UNUSED_KEY = "wight:unused"
GROWING = ("SADD", "LPUSH", "RPUSH")


def _past_the_limit(command: str, key: str, *values: object) -> tuple[object, ...]:
    return "EVAL", PAST_THE_LIMIT, 2, key, UNUSED_KEY, command, *values


class InsistentPipeline(Pipeline):
    def execute_command(self, *args: Any, **options: Any) -> Any:
        """A refusal would come only with all the replies, so it does not wait for one."""
        send: Any = super().execute_command
        return send(*_past_the_limit(*args)) if args[0] in GROWING else send(*args, **options)


class InsistentRedis(Redis):
    def execute_command(self, *args: Any, **options: Any) -> Any:
        send: Any = super().execute_command
        try:
            return send(*args, **options)
        except OutOfMemoryError:
            return send(*_past_the_limit(*args))

    def pipeline(self, transaction: bool = True, shard_hint: Any = None) -> Pipeline:
        """Never a transaction, in which a full server refuses even reads. Celery only declares its queues in them."""
        return InsistentPipeline(self.connection_pool, self.response_callbacks, False, shard_hint)


class InsistentChannel(redis.Channel):
    @contextmanager
    def conn_or_acquire(self, client: Any = None) -> Iterator[Any]:
        yield client or InsistentRedis(connection_pool=self.pool)


class Transport(redis.Transport):
    Channel = InsistentChannel


class SentinelTransport(redis.SentinelTransport):
    class Channel(InsistentChannel, redis.SentinelChannel):
        pass


def go_on_when_full() -> None:
    """By scheme, since kombu overrules `broker_transport` for a socket, and when it moves on to the next Sentinel."""
    ours, for_sentinel = f"{__name__}:Transport", f"{__name__}:SentinelTransport"
    TRANSPORT_ALIASES.update(redis=ours, rediss=ours, sentinel=for_sentinel)
