-- Stores the summary, which ends the batch.
-- uses: clock outbox batch
remove_work(KEYS.pending_batches, KEYS.batch_attempts, work_name('summary'))
if status then
  redis.call('HSET', KEYS.batch, 'summary', ARGV.summary)
  set_status(is_open and 'done' or status)
end
