-- Removes a webhook. The workers drop its pending notices as they come to them.
redis.call('DEL', KEYS.webhook, KEYS.deliveries)
redis.call('ZREM', KEYS.webhooks, ARGV.webhook_id)
