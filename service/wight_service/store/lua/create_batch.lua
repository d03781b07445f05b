-- Stores a batch, and flags its first chunks.
-- uses: flags idempotency batch
local idempotency = KEYS[6]
local fixed, chunks, window, most_open, request, seconds = unpack(ARGV, 4)

if status then
  return {} -- ids are random, so this is the same call again
end
if redis.call('EXISTS', idempotency) == 0 and redis.call('ZCOUNT', open, whole(now()), '+inf') >= tonumber(most_open) then
  return 'too many'
end
if not claim_idempotency(idempotency, id, request, math.min(seconds, lifetime / 1000)) then
  return 'repeat'
end

local flagged, raised = math.min(chunks, window), {}
redis.call('HSET', batch, 'fixed', fixed, 'chunks', chunks, 'flagged', flagged, 'done', 0)
redis.call('ZREMRANGEBYSCORE', open, 0, whole(now()))
set_status('queued')
for chunk = 0, flagged - 1 do
  raised[chunk + 1] = flag(chunk)
end
return raised
