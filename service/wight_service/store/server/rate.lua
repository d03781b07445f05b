-- Counts a request, and returns the count and the milliseconds left of its window.
-- uses: memory
go_on_when_full(KEYS.rate)
local count = redis.call('HINCRBY', KEYS.rate, 'count', 1)
if count == 1 then
  redis.call('PEXPIRE', KEYS.rate, ARGV.window_ms)
end
return {count, redis.call('PTTL', KEYS.rate)}
