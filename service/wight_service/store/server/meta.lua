-- The store's format and number of partitions. The first process to ask decides them.
if redis.call('EXISTS', KEYS.meta) == 0 then
  redis.call('HSET', KEYS.meta, 'format', ARGV.format, 'partitions', ARGV.partitions)
end
return redis.call('HMGET', KEYS.meta, 'format', 'partitions')
