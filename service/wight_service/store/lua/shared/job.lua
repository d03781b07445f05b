-- Every script of a job starts with these keys and this argument.
local job, jobs, open, flags, attempts = unpack(KEYS)
local id = ARGV[1]
local status = redis.call('HGET', job, 'status')

local function set_status(new, answer, lifetime)
  local expires_at = whole(now() + lifetime)
  redis.call('HSET', job, 'status', new, 'answer', answer, 'expires_at', expires_at)
  redis.call('PEXPIREAT', job, expires_at)
  for _, set in ipairs({jobs, open}) do
    redis.call('ZREMRANGEBYSCORE', set, 0, whole(now()))
    redis.call('ZADD', set, expires_at, id)
    redis.call('PEXPIREAT', set, expires_at)
  end
  if new == 'done' or new == 'failed' then
    redis.call('ZREM', open, id)
    lower_flag(flags, attempts, id)
  end
end
