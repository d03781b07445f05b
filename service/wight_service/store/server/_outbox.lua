-- Pending work is a sorted set for each queue. The score is when the work was last attended to, so the sweep looks
-- for old scores. Needs `clock`.

-- True if the work was not pending already.
local function add_work(pending, name)
  return redis.call('ZADD', pending, 'NX', integer_text(now()), name) == 1
end

local function remove_work(pending, attempts, name)
  redis.call('ZREM', pending, name)
  redis.call('HDEL', attempts, name)
end
