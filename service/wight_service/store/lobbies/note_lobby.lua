-- Adds a lobby to someone's list. The list forgets a lobby when that expires, and expires with its last one.
-- uses: clock
local list = KEYS.lobbies_of_person
redis.call('ZREMRANGEBYSCORE', list, '-inf', integer_text(now()))
redis.call('ZADD', list, ARGV.expires_at, ARGV.lobby_id)
local last = redis.call('ZRANGE', list, -1, -1)[1]
redis.call('PEXPIREAT', list, integer_text(tonumber(redis.call('ZSCORE', list, last))))
