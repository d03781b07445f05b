-- Removes and returns the oldest piece of the owner whose turn it is, urgent work first.
-- The arguments are how long that owner must have waited, and then the owners to pass over.
local patience, passed_over = tonumber(ARGV[1]), {}
for index = 2, #ARGV do
  passed_over[ARGV[index]] = true
end

local function take(owners, owner)
  local lane = lane_of(owners, owner)
  local member, piece = first_in(lane), false
  if member then
    local name = string.match(member, '^%S+ %d+ (.*)')
    piece = redis.call('HGET', waiting, name)
    redis.call('ZREM', order, member)
    redis.call('HDEL', waiting, name)
  end
  if first_in(lane) then
    send_to_back(owners, owner)
  else
    redis.call('ZREM', owners, owner)
  end
  return piece
end

local latest = patience > 0 and string.format('%.0f', now - patience) or '+inf'
for _, owners in ipairs({urgent, others}) do
  for _, owner in ipairs(redis.call('ZRANGEBYSCORE', owners, '-inf', latest, 'LIMIT', 0, #ARGV)) do
    local piece = not passed_over[owner] and take(owners, owner)
    if piece then
      return piece
    end
  end
end
return false
