-- Counts a request, and returns the count and the milliseconds left of its window.
-- uses: memory

-- A count that is lost only starts afresh, so it goes to neither the disk nor the replicas. Otherwise every request,
-- even a read, would cost an fsync. Where a store does not allow that, it is written like the rest.
pcall(function() redis.set_repl(redis.REPL_NONE) end)
go_on_when_full(KEYS.rate)
local count = redis.call('HINCRBY', KEYS.rate, 'count', 1)
local left_ms = redis.call('PTTL', KEYS.rate)
if left_ms < 0 then
  left_ms = tonumber(ARGV.window_ms)
  redis.call('PEXPIRE', KEYS.rate, left_ms)
end
return {count, left_ms}
