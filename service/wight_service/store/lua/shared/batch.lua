-- Every script of a batch starts with these keys and arguments, and returns the flags that it raised.
local batch, results, open, flags, attempts = unpack(KEYS)
local id, lifetime, channel = unpack(ARGV)
local status = redis.call('HGET', batch, 'status')
local is_open = status == 'queued' or status == 'running'

local function flag(part)
  raise_flag(flags, id .. '/' .. part)
  return id .. '/' .. part
end

-- A batch lives for its lifetime after its last progress.
local function set_status(new)
  local expires_at = whole(now() + lifetime)
  redis.call('HSET', batch, 'status', new, 'expires_at', expires_at)
  redis.call('PEXPIREAT', batch, expires_at)
  redis.call('PEXPIREAT', results, expires_at)
  if new == 'queued' or new == 'running' then
    redis.call('ZADD', open, expires_at, id)
    redis.call('PEXPIREAT', open, expires_at)
  else
    redis.call('ZREM', open, id)
  end
  redis.call('PUBLISH', channel, '')
end
