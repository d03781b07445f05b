-- Stores the summary, which ends the batch.
-- uses: flags batch
lower_flag(flags, attempts, id .. '/summary')
if status then
  redis.call('HSET', batch, 'summary', ARGV[4])
  set_status(is_open and 'done' or status)
end
return {}
