-- What every script of a job starts with. Needs `clock` and `outbox`.
local status = redis.call('HGET', KEYS.job, 'status')

local function set_status(new, answer)
  local expires_at = integer_text(now() + ARGV.lifetime_ms)
  redis.call('HSET', KEYS.job, 'status', new, 'answer', answer, 'expires_at', expires_at)
  redis.call('PEXPIREAT', KEYS.job, expires_at)
  for _, set in ipairs({KEYS.jobs, KEYS.open_jobs}) do
    redis.call('ZREMRANGEBYSCORE', set, 0, integer_text(now()))
    redis.call('ZADD', set, expires_at, ARGV.job_id)
    redis.call('PEXPIREAT', set, expires_at)
  end
  if new == 'done' or new == 'failed' then
    redis.call('ZREM', KEYS.open_jobs, ARGV.job_id)
    remove_work(KEYS.pending_jobs, KEYS.job_attempts, ARGV.job_id)
  end
end
