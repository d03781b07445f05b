-- Stops an open batch. Each chunk's flag is lowered by the next worker to look at it.
-- uses: memory flags batch
if not is_open then
  return {}
end

go_on_when_full(batch)
set_status('cancelled')
return {flag('summary')}
