-- A game's record, the record version and the last entry. If the caller knows a version that is not too far behind,
-- it returns all entries back to that one, newest first.
-- uses: log stub
local known = tonumber(ARGV.known_version)

local version = head(KEYS.log)
if not version then
  return stub()
end
local record = redis.call('HMGET', KEYS.game, 'record', 'mark')
if not record[1] then
  return false
end
local behind = version - known
local count = (known >= 0 and behind > 0 and behind <= tonumber(ARGV.most_behind)) and behind + 1 or 1
return {record[1], record[2], redis.call('XREVRANGE', KEYS.log, '+', '-', 'COUNT', count)}
