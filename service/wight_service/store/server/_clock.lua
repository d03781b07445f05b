-- Milliseconds by the clock of Redis, which all processes share.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Lua would write a large number, such as a time in milliseconds, with an exponent.
local function integer_text(number)
  return string.format('%.0f', number)
end
