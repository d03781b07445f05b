-- The games whose deadlines seem to have passed, and the time until which no other worker is given them.
-- uses: clock
local lock = integer_text(now() + ARGV.lock_ms)

local ids = redis.call('ZRANGEBYSCORE', KEYS.deadlines, '-inf', ARGV.served_until, 'LIMIT', 0, ARGV.limit)
for _, id in ipairs(ids) do
  redis.call('ZREM', KEYS.deadlines, id) -- first, so that this works at the memory limit too
  redis.call('ZADD', KEYS.deadlines, lock, id)
end
return {lock, ids}
