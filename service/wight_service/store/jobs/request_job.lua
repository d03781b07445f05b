-- Queues a job, unless it is there already and has not failed.
-- uses: memory clock outbox job
if redis.call('EXISTS', KEYS.game) == 0 then
  return 'gone'
end
if status and status ~= 'failed' then
  return 'known'
end
if ARGV.has_room == '0' then
  return 'full'
end
if redis.call('ZCOUNT', KEYS.open_jobs, integer_text(now()), '+inf') >= tonumber(ARGV.most_open) then
  return 'too many'
end

go_on_when_full(KEYS.job)
redis.call('HSET', KEYS.job, 'question', ARGV.question)
set_status('queued', '{}')
remove_work(KEYS.pending_jobs, KEYS.job_attempts, ARGV.job_id)
add_work(KEYS.pending_jobs, ARGV.job_id)
return 'queued'
