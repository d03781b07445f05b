-- Stores a person, if their record is still as it was read, and no other person has their external id.
-- uses: memory idempotency saving

local is_external = ARGV.external_digest ~= ''
if is_external and (redis.call('GET', KEYS.external) or ARGV.person_id) ~= ARGV.person_id then
  return false
end
return save(KEYS.person, ARGV.person_id, ARGV.record_version, ARGV.new_record_version, function()
  redis.call('HSET', KEYS.person, 'record', ARGV.record, 'mark', ARGV.new_record_version)
  if is_external then
    redis.call('HSET', KEYS.person, 'external', ARGV.external_digest)
    redis.call('SET', KEYS.external, ARGV.person_id)
  end
end)
