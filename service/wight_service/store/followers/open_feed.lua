-- Starts a follower's feed in this partition if there is none, and gives its latest place.
-- uses: clock
local latest = redis.call('ZRANGE', KEYS.feed, -1, -1, 'WITHSCORES')[2]
if not latest then
  latest = integer_text(now())
  redis.call('ZADD', KEYS.feed, latest, latest .. ' ')
end
redis.call('PEXPIRE', KEYS.feed, ARGV.lifetime_ms)
return tonumber(latest)
