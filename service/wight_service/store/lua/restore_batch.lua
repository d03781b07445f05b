-- Puts a batch back from a backup, unless it is there, and flags the work that it was waiting for.
-- uses: flags batch
local FIRST_FIELD = 5
local first_chunk = FIRST_FIELD + 2 * ARGV[4]

if status then
  return
end
for at = FIRST_FIELD, #ARGV, 2 do
  redis.call('HSET', at < first_chunk and batch or results, ARGV[at], ARGV[at + 1])
end

local was, chunks, flagged, summary = unpack(redis.call('HMGET', batch, 'status', 'chunks', 'flagged', 'summary'))
set_status(was)
if was == 'queued' or was == 'running' then
  for chunk = 0, flagged - 1 do
    if redis.call('HEXISTS', results, chunk) == 0 then
      flag(chunk)
    end
  end
end
if not summary and (was == 'cancelled' or redis.call('HLEN', results) == tonumber(chunks)) then
  flag('summary')
end
