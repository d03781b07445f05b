-- Every object that no stub names is in `unused`, scored by when it may be removed, and in its game's hash
-- `unused_of_game`, with the time until which its upload may be under way. Needs `clock`.

local function add_unused(name, remove_at, uploads_until)
  redis.call('ZADD', KEYS.unused, integer_text(remove_at), name)
  redis.call('HSET', KEYS.unused_of_game, name, integer_text(uploads_until))
end

local function drop_unused(name)
  redis.call('ZREM', KEYS.unused, name)
  redis.call('HDEL', KEYS.unused_of_game, name)
end

-- Nil if the object is not listed.
local function uploads_until(name)
  return tonumber(redis.call('HGET', KEYS.unused_of_game, name) or '')
end
