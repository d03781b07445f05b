-- The oldest members of `resident` or of `unused`, if they are old enough.
-- uses: clock
local index = ARGV.index == 'resident' and KEYS.resident or KEYS.unused

return redis.call('ZRANGEBYSCORE', index, '-inf', integer_text(now() - ARGV.age_ms), 'LIMIT', 0, ARGV.limit)
