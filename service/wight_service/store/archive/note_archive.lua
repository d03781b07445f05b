-- Records that the store has an archive.
-- uses: memory
go_on_when_full(KEYS.meta)
redis.call('HSET', KEYS.meta, 'archive', 1)
