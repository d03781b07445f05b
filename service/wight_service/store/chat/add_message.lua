-- Adds a message to a game's chat, and returns it. False if there is no such game. Past the limit, a writer loses their
-- own oldest message, and never another's. An item is "ID KEY JSON", and its JSON starts with the writer. If one of
-- the latest has this key, it is returned instead.
-- uses: rows log record stub clock notices followers unread
local REPEATS_WITHIN = 50

if stub() or redis.call('EXISTS', KEYS.game) == 0 then
  return stub()
end
local latest = 0
for _, item in ipairs(redis.call('LRANGE', KEYS.messages, -REPEATS_WITHIN, -1)) do
  local number, key = string.match(item, '^(%d+) (%x+)')
  if key == ARGV.key then
    return item
  end
  latest = number
end

local id = integer_text(latest + 1)
local item = id .. ' ' .. ARGV.key .. ' ' .. ARGV.data
redis.call('RPUSH', KEYS.messages, item)
if redis.call('LLEN', KEYS.messages) > tonumber(ARGV.most) then
  local own = {}
  for _, each in ipairs(redis.call('LRANGE', KEYS.messages, 0, -1)) do
    local start = string.find(each, '{', 1, true)
    if string.sub(each, start, start + #ARGV.writer - 1) == ARGV.writer then
      own[#own + 1] = each
    end
  end
  for at = 1, #own - ARGV.most do
    redis.call('LREM', KEYS.messages, 1, own[at])
  end
end
local _, before = read_marks()
local marks = {}
for reader in rows(ARGV.readers) do
  marks[reader] = before[reader] or latest
end
write_marks(id, marks)

-- If the game has changed since it was read, the feed's reader finds out how it stands.
local change = string.sub(ARGV.change, 1, -2)
if not is_current(ARGV.version, ARGV.stamp, ARGV.record_version) then
  change = '{"game":"' .. ARGV.game_id .. '","version":' .. head(KEYS.log)
end
tell_followers(change .. ',"message":' .. id .. '}', id .. '.' .. ARGV.key, false, 'message')
redis.call('ZADD', KEYS.resident, 'XX', integer_text(now()), ARGV.game_id) -- a game that is talked about is not idle
redis.pcall('PUBLISH', ARGV.channel, '')
return item
