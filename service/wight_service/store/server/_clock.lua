-- Milliseconds by the clock of Redis, which all processes share. A script asks once.
local asked
local function now()
  asked = asked or redis.call('TIME')
  return asked[1] * 1000 + math.floor(asked[2] / 1000)
end

-- Lua would write a large number, such as a time in milliseconds, with an exponent.
local function integer_text(number)
  return string.format('%.0f', number)
end
