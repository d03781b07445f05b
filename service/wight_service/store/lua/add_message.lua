-- Adds a message to a game's chat, drops the oldest past the limit, and returns it. False if there is no such game.
-- An item is "ID KEY JSON". If one of the latest has this key, it is returned instead.
-- uses: stub clock
local REPEATS_WITHIN = 50

if stub() or redis.call('EXISTS', KEYS.game) == 0 then
  return stub()
end
local latest = 0
for _, item in ipairs(redis.call('LRANGE', KEYS.messages, -REPEATS_WITHIN, -1)) do
  local id, key = string.match(item, '^(%d+) (%x+)')
  if key == ARGV.key then
    return item
  end
  latest = id
end

local item = integer_text(latest + 1) .. ' ' .. ARGV.key .. ' ' .. ARGV.data
redis.call('RPUSH', KEYS.messages, item)
redis.call('LTRIM', KEYS.messages, -ARGV.most, -1)
redis.call('ZADD', KEYS.resident, 'XX', integer_text(now()), ARGV.game_id) -- a game that is talked about is not idle
redis.pcall('PUBLISH', ARGV.channel, '')
return item
