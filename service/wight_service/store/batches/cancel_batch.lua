-- Stops an open batch. Each pending chunk is discarded by the next worker that looks at it.
-- uses: memory clock outbox batch
if not is_open then
  return {}
end

go_on_when_full(KEYS.batch)
set_status('cancelled')
return {add_part('summary')}
