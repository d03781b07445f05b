-- A game's record, its mark, and its last entries, newest first: back to the known version, if that is near.
-- uses: log
local log, game = unpack(KEYS)
local known, near = tonumber(ARGV[1]), tonumber(ARGV[2])

local version = head(log)
local record = redis.call('HMGET', game, 'record', 'mark')
if not version or not record[1] then
  return false
end
local behind = version - known
local count = (known >= 0 and behind > 0 and behind <= near) and behind + 1 or 1
return {record[1], record[2], redis.call('XREVRANGE', log, '+', '-', 'COUNT', count)}
