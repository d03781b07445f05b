-- Changes the status of an open job. A job that has ended, or whose game was deleted, stays as it is.
-- uses: memory clock outbox job
if (status ~= 'queued' and status ~= 'running') or not redis.call('ZSCORE', KEYS.jobs, ARGV.job_id) then
  remove_work(KEYS.pending_jobs, KEYS.job_attempts, ARGV.job_id)
  return
end

go_on_when_full(KEYS.job)
set_status(ARGV.status, ARGV.answer)
redis.pcall('PUBLISH', ARGV.channel, '')
