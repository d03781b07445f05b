-- Sends an unused object to the back of those that are due, in case it cannot be removed.
-- uses: memory clock
go_on_when_full(KEYS.summaries)
redis.call('ZADD', KEYS.unused, 'XX', 'GT', integer_text(now()), ARGV.name)
