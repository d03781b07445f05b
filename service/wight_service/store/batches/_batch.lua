-- What every script that writes a batch starts with. Needs `clock` and `outbox`.
local status = redis.call('HGET', KEYS.batch, 'status')
local is_open = status == 'queued' or status == 'running'

-- A part is the number of a chunk, or 'summary'.
local function work_name(part)
  return ARGV.batch_id .. '/' .. part
end

local function add_part(part)
  add_work(KEYS.pending_batches, work_name(part))
  return work_name(part)
end

-- Each change of status also restarts the batch's lifetime.
local function set_status(new)
  local expires_at = integer_text(now() + ARGV.lifetime_ms)
  redis.call('HSET', KEYS.batch, 'status', new, 'expires_at', expires_at)
  redis.call('PEXPIREAT', KEYS.batch, expires_at)
  redis.call('PEXPIREAT', KEYS.results, expires_at)
  -- A batch of format 1 does not know its age, and is listed as the oldest.
  local created_at = redis.call('HGET', KEYS.batch, 'created_at') or string.rep('0', 13)
  redis.call('ZADD', KEYS.batches_of_owner, 0, created_at .. ARGV.batch_id)
  redis.call('PEXPIREAT', KEYS.batches_of_owner, expires_at)
  if new == 'queued' or new == 'running' then
    redis.call('ZADD', KEYS.open_batches, expires_at, ARGV.batch_id)
    redis.call('PEXPIREAT', KEYS.open_batches, expires_at)
  else
    redis.call('ZREM', KEYS.open_batches, ARGV.batch_id)
  end
  redis.pcall('PUBLISH', ARGV.channel, '')
end
