-- A batch and its results at one instant.
return {redis.call('HGETALL', KEYS.batch), redis.call('HGETALL', KEYS.results)}
