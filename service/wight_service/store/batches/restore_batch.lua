-- Puts a batch back from a backup, unless it is there, with the pending work that it was waiting for.
-- uses: rows clock outbox batch
if status then
  return
end
for field, value in rows(ARGV.fields) do
  redis.call('HSET', KEYS.batch, field, value)
end
for chunk, lines in rows(ARGV.results) do
  redis.call('HSET', KEYS.results, chunk, lines)
end

local was, chunks, issued, summary = unpack(redis.call('HMGET', KEYS.batch, 'status', 'chunks', 'flagged', 'summary'))
set_status(was)
if was == 'queued' or was == 'running' then
  for chunk = 0, issued - 1 do
    if redis.call('HEXISTS', KEYS.results, chunk) == 0 then
      add_part(chunk)
    end
  end
end
if not summary and (was == 'cancelled' or redis.call('HLEN', KEYS.results) == tonumber(chunks)) then
  add_part('summary')
end
