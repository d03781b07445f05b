-- Lists a connected bot, or renews its entry. False if there is no room. Each value is "UNTIL SENDER JSON", where UNTIL
-- is when it will count as offline. The bot that has been offline the longest makes room.
-- uses: memory clock
local function is_room()
  local items, time = redis.call('HGETALL', KEYS.listed_bots), now()
  local all, own = {count = 0, most = tonumber(ARGV.most)}, {count = 0, most = tonumber(ARGV.most_of_sender)}
  for at = 1, #items, 2 do
    local online_until, sender = string.match(items[at + 1], '^(%d+) (%x+)')
    online_until = tonumber(online_until)
    for _, group in ipairs(sender == ARGV.sender and {all, own} or {all}) do
      group.count = group.count + 1
      if online_until < (group.since or time + 1) then
        group.since, group.spare = online_until, items[at]
      end
    end
  end
  local full = own.count >= own.most and own or all.count >= all.most and all
  return not full or (full.spare and redis.call('HDEL', KEYS.listed_bots, full.spare))
end

local sender = string.match(redis.call('HGET', KEYS.listed_bots, ARGV.person_id) or '', '^%d+ (%x+)')
if sender then
  go_on_when_full(KEYS.listed_bots)
elseif not is_room() then
  return false
end
local start = integer_text(now() + ARGV.online_ms) .. ' ' .. (sender or ARGV.sender)
redis.call('HSET', KEYS.listed_bots, ARGV.person_id, start .. ' ' .. ARGV.entry)
redis.call('PEXPIRE', KEYS.listed_bots, ARGV.kept_ms)
return true
