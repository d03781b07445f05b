-- Makes a write for WAIT to follow, and says whether this server has the key or, of a log, the entry.
-- uses: log memory
local key, confirmed = unpack(KEYS)

go_on_when_full(confirmed)
redis.call('HSET', confirmed, 'last', '')
redis.call('DEL', confirmed)
if #ARGV == 0 then
  return redis.call('EXISTS', key)
end
return in_log(key, ARGV[1], ARGV[2])
