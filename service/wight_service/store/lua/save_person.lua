-- Stores a person, if their record is still as it was read. A new person was read as version ''. False if it has
-- changed, or if the Idempotency-Key has already made another person.
-- uses: memory idempotency
local stored = redis.call('HGET', KEYS.person, 'mark') or ''
if stored ~= ARGV.record_version then
  return stored == ARGV.new_record_version -- true if this is the same call again
end
if stored ~= '' then
  go_on_when_full(KEYS.person)
elseif not claim_idempotency(ARGV.person_id, ARGV.kept_seconds) then
  return false
end
redis.call('HSET', KEYS.person, 'record', ARGV.record, 'mark', ARGV.new_record_version)
return true
