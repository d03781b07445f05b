-- Notes that a worker has begun.
-- uses: clock outbox batch
if status == 'queued' then
  set_status('running')
end
