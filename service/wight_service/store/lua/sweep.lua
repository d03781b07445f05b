-- The flags that no one has attended to for a while. Handing one out starts its wait again.
-- uses: flags
local flags = KEYS[1]
local patience, most = unpack(ARGV)

local names = redis.call('ZRANGEBYSCORE', flags, '-inf', whole(now() - patience), 'LIMIT', 0, most)
for _, name in ipairs(names) do
  redis.call('ZREM', flags, name) -- first, so that this works at the memory limit too
  raise_flag(flags, name)
end
return names
