-- The pending work that no one has attended to for a while. Returning a name starts its wait again.
-- uses: clock outbox
local due = integer_text(now() - ARGV.patience_ms)

local names = redis.call('ZRANGEBYSCORE', KEYS.pending, '-inf', due, 'LIMIT', 0, ARGV.limit)
for _, name in ipairs(names) do
  redis.call('ZREM', KEYS.pending, name) -- first, so that this works at the memory limit too
  add_work(KEYS.pending, name)
end
return names
