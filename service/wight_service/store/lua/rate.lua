-- Counts a request, and returns the count and the milliseconds left of its window.
-- uses: memory
local counter = KEYS[1]

go_on_when_full(counter)
local count = redis.call('HINCRBY', counter, 'count', 1)
if count == 1 then
  redis.call('PEXPIRE', counter, ARGV[1])
end
return {count, redis.call('PTTL', counter)}
