-- A flag's score is when it was last attended to, by Redis's own clock. The sweep looks for old scores.

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Lua would write a time in milliseconds with an exponent.
local function whole(number)
  return string.format('%.0f', number)
end

-- True if the flag was down.
local function raise_flag(flags, name)
  return redis.call('ZADD', flags, 'NX', whole(now()), name) == 1
end

local function lower_flag(flags, attempts, name)
  redis.call('ZREM', flags, name)
  redis.call('HDEL', attempts, name)
end
