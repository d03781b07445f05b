-- The store's format and number of partitions. The first process to ask decides them.
local meta = KEYS[1]

if redis.call('EXISTS', meta) == 0 then
  redis.call('HSET', meta, 'format', ARGV[1], 'partitions', ARGV[2])
end
return redis.call('HMGET', meta, 'format', 'partitions')
