-- Stores a webhook, unless its follower has the most that are allowed. Says whether it is stored.
-- uses: rows
if redis.call('EXISTS', KEYS.webhook) == 1 then
  return true -- the same call again
end
if redis.call('ZCARD', KEYS.webhooks) >= tonumber(ARGV.most) then
  return false
end
redis.call('ZADD', KEYS.webhooks, ARGV.created_at, ARGV.webhook_id)
for name, value in rows(ARGV.fields) do
  redis.call('HSET', KEYS.webhook, name, value)
end
return true
