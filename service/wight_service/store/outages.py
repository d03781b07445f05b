"""What the Redis client raises."""

from redis.exceptions import RedisClusterException, RedisError

# After any of these the outcome of the call is unknown, and it may be made again.
REDIS_ERRORS = (RedisError, RedisClusterException)
