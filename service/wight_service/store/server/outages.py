"""What the Redis client raises."""

from redis.exceptions import RedisClusterException, RedisError

from wight_engine.wording import say
from wight_service.errors import Unavailable

# After any of these the outcome of the call is unknown, and it may be made again.
REDIS_ERRORS = (RedisError, RedisClusterException)


class Unusable(Unavailable, RedisError):
    """The store answers, but must not be used until its operator has done what the message says."""

    def __init__(self, message: str) -> None:
        super().__init__("store_unavailable", message)


def cause(error: Exception) -> str:
    """Why the store failed, in words that a caller may see."""
    is_full = "No space left on device" in str(error)
    return say("The store's disk is full") if is_full else say("The store is unavailable")
