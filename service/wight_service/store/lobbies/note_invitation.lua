-- Adds a lobby to a person's invitations, unless its sender has `most_of_sender` others there. Says whether it is there.
-- Each value is "TIME SENDER". In a full list, the sender who has the most loses their oldest, so a flood hides nobody.
-- uses: clock
local items, counts, oldest, worst = redis.call('HGETALL', KEYS.invitations), {}, {}, nil
for at = 1, #items, 2 do
  if items[at] == ARGV.lobby_id then
    return true
  end
  local time, sender = string.match(items[at + 1], '^(%d+) (%x+)')
  counts[sender] = (counts[sender] or 0) + 1
  if not oldest[sender] or tonumber(time) < oldest[sender].time then
    oldest[sender] = {time = tonumber(time), lobby = items[at]}
  end
end
if ARGV.most_of_sender ~= '' and (counts[ARGV.sender] or 0) >= tonumber(ARGV.most_of_sender) then
  return false
end

redis.call('HSET', KEYS.invitations, ARGV.lobby_id, integer_text(now()) .. ' ' .. ARGV.sender)
redis.call('PEXPIRE', KEYS.invitations, ARGV.lifetime_ms)
if #items / 2 >= tonumber(ARGV.most) then
  for sender, count in pairs(counts) do
    if not worst or count > counts[worst] or (count == counts[worst] and oldest[sender].time < oldest[worst].time) then
      worst = sender
    end
  end
  redis.call('HDEL', KEYS.invitations, oldest[worst].lobby)
end
return true
