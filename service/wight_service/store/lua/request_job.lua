-- Queues a job, unless it is there already and has not failed.
-- uses: memory flags job
local game = KEYS[6]
local _, question, lifetime, most_open = unpack(ARGV)

if redis.call('EXISTS', game) == 0 then
  return 'gone'
end
if status and status ~= 'failed' then
  return 'known'
end
if redis.call('ZCOUNT', open, whole(now()), '+inf') >= tonumber(most_open) then
  return 'too many'
end

go_on_when_full(job)
redis.call('HSET', job, 'question', question)
set_status('queued', '{}', lifetime)
lower_flag(flags, attempts, id)
raise_flag(flags, id)
return 'queued'
