-- Takes a bot off the list of connected bots.
redis.call('HDEL', KEYS.listed_bots, ARGV.person_id)
