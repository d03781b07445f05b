"""Lets Celery go on sending and taking tasks on a server that is at its `maxmemory`, as the store's scripts do."""

from typing import Any

from kombu.transport.redis import Channel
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


def go_on_when_full() -> None:
    """kombu has no setting for the class of its client."""
    Channel._get_client = lambda _: InsistentRedis  # type: ignore[attr-defined]
