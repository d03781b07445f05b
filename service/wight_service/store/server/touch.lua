-- Makes a write for WAIT to follow, and leaves nothing of it.
-- uses: memory
go_on_when_full(KEYS.confirmed)
redis.call('HSET', KEYS.confirmed, 'last', '')
redis.call('DEL', KEYS.confirmed)
