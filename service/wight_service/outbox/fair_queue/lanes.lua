-- What both scripts of a fair queue start with. A lane is one owner's urgent work, or the rest of that owner's work.
-- `urgent` and `others` score the owners of those lanes by when they joined or last had a turn, in microseconds.
-- `order` has a member "LANE TIME NAME" for each piece, in lexical order, and `waiting` has each piece by name.
local urgent, others, order, waiting, tasks = unpack(KEYS)

-- Redis lets a script go on at its memory limit once it has made a write that can only free memory.
redis.call('HDEL', waiting, '')

local clock = redis.call('TIME')
local now = clock[1] * 1000000 + clock[2]

local function lane_of(owners, owner)
  return (owners == urgent and '!' or '.') .. owner
end

local function first_in(lane)
  return redis.call('ZRANGEBYLEX', order, '[' .. lane .. ' ', '(' .. lane .. '!', 'LIMIT', 0, 1)[1]
end

local function send_to_back(owners, owner)
  local last = redis.call('ZRANGE', owners, -1, -1, 'WITHSCORES')[2]
  redis.call('ZADD', owners, string.format('%.0f', math.max(now, (last or 0) + 1)), owner)
end
