-- Keeps an attempt among a webhook's recent ones. True if the webhook is switched off afterwards.
-- uses: memory clock
if redis.call('EXISTS', KEYS.webhook) == 0 then
  return false
end
go_on_when_full(KEYS.webhook)
if redis.call('LRANGE', KEYS.deliveries, 0, 0)[1] ~= ARGV.delivery then -- or else it is the same call again
  redis.call('LPUSH', KEYS.deliveries, ARGV.delivery)
  redis.call('LTRIM', KEYS.deliveries, 0, ARGV.kept - 1)
  if ARGV.is_success == '1' then
    redis.call('HDEL', KEYS.webhook, 'failing_since', 'failures')
  else
    redis.call('HSETNX', KEYS.webhook, 'failing_since', integer_text(now()))
    local is_often = redis.call('HINCRBY', KEYS.webhook, 'failures', 1) >= tonumber(ARGV.fewest_failures)
    local is_long = now() - redis.call('HGET', KEYS.webhook, 'failing_since') >= tonumber(ARGV.give_up_ms)
    if ARGV.is_gone == '1' or (is_often and is_long) then
      redis.call('HSETNX', KEYS.webhook, 'switched_off_at', integer_text(now()))
    end
  end
end
return redis.call('HEXISTS', KEYS.webhook, 'switched_off_at') == 1
