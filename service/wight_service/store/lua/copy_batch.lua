-- A batch and its results at one instant.
return {redis.call('HGETALL', KEYS[1]), redis.call('HGETALL', KEYS[2])}
