-- Stores a batch, and makes its first chunks pending.
-- uses: clock outbox idempotency batch
if status then
  return {} -- ids are random, so this is the same call again
end
local open = redis.call('ZCOUNT', KEYS.open_batches, integer_text(now()), '+inf')
if redis.call('EXISTS', KEYS.idempotency) == 0 and open >= tonumber(ARGV.most_open) then
  return 'too many'
end
if not claim_idempotency(ARGV.batch_id, math.min(ARGV.kept_seconds, ARGV.lifetime_ms / 1000)) then
  return 'repeat'
end

local issued, names = math.min(ARGV.chunks, ARGV.window), {}
redis.call('HSET', KEYS.batch, 'fixed', ARGV.fixed, 'chunks', ARGV.chunks, 'flagged', issued, 'done', 0)
redis.call('HSET', KEYS.batch, 'created_at', integer_text(now()), 'start', ARGV.start)
redis.call('ZREMRANGEBYSCORE', KEYS.open_batches, 0, integer_text(now()))
set_status('queued')
for chunk = 0, issued - 1 do
  names[chunk + 1] = add_part(chunk)
end
return names
