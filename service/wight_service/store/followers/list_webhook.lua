-- Lets the games of this partition find a follower's webhook.
redis.call('ZADD', KEYS.hooked, ARGV.created_at, ARGV.webhook_id)
