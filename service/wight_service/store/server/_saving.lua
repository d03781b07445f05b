-- For a hash with a record, and in `mark` that record's version. A new one was read as version ''. Needs `memory` and
-- `idempotency`.

-- Calls `write` if the hash is still as it was read. False if it has changed, or if the Idempotency-Key has already
-- made something else.
local function save(hash, id, read_version, new_version, write)
  local stored = redis.call('HGET', hash, 'mark') or ''
  if stored ~= read_version then
    return stored == new_version -- true if this is the same call again
  end
  if stored ~= '' then
    go_on_when_full(hash)
  elseif not claim_idempotency(id, ARGV.kept_seconds) then
    return false
  end
  write()
  return true
end
