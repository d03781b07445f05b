-- How much of a queue's work is pending, how much of it keeps failing, and the longest wait in milliseconds.
-- uses: clock
local failing = 0
for _, state in ipairs(redis.call('HVALS', KEYS.attempts)) do
  if tonumber(string.match(state, '%d+')) >= tonumber(ARGV.failing_attempts) then
    failing = failing + 1
  end
end
local oldest = redis.call('ZRANGE', KEYS.pending, 0, 0, 'WITHSCORES')[2]
return {redis.call('ZCARD', KEYS.pending), failing, oldest and now() - oldest or 0}
