-- Replaces changes of a feed, each in its place, so that every cursor stays good.
-- uses: rows memory
go_on_when_full(KEYS.summaries)
for change, redacted in rows(ARGV.changes) do
  local place = redis.call('ZSCORE', KEYS.feed, change)
  if place then
    redis.call('ZADD', KEYS.feed, place, redacted)
    redis.call('ZREM', KEYS.feed, change)
  end
end
