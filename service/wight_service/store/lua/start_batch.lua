-- Notes that a worker has begun.
-- uses: flags batch
if status == 'queued' then
  set_status('running')
end
return {}
