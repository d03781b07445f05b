-- For each queue: how much work is pending, how much of it keeps failing, and the longest wait in milliseconds.
-- uses: clock
local function count(queue, pending, attempts)
  local failing = 0
  for _, state in ipairs(redis.call('HVALS', attempts)) do
    if tonumber(string.match(state, '%d+')) >= tonumber(ARGV.failing_attempts) then
      failing = failing + 1
    end
  end
  local oldest = redis.call('ZRANGE', pending, 0, 0, 'WITHSCORES')[2]
  return {queue, redis.call('ZCARD', pending), failing, oldest and now() - oldest or 0}
end

return {
  count('games', KEYS.pending_folds, KEYS.fold_attempts),
  count('bots', KEYS.pending_moves, KEYS.move_attempts),
  count('analysis', KEYS.pending_jobs, KEYS.job_attempts),
  count('batches', KEYS.pending_batches, KEYS.batch_attempts),
}
