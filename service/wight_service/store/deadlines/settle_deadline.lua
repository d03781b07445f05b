-- Says when to look at a game that was taken again, if ever. A time that a fold has set since then stands.
if tonumber(redis.call('ZSCORE', KEYS.deadlines, ARGV.game_id) or 0) == tonumber(ARGV.lock) then
  redis.call('ZREM', KEYS.deadlines, ARGV.game_id)
  if ARGV.wake_at ~= '' then
    redis.call('ZADD', KEYS.deadlines, ARGV.wake_at, ARGV.game_id)
  end
end
