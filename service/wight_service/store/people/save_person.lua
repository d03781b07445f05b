-- Stores a person, if their record is still as it was read.
-- uses: memory idempotency saving

return save(KEYS.person, ARGV.person_id, ARGV.record_version, ARGV.new_record_version, function()
  redis.call('HSET', KEYS.person, 'record', ARGV.record, 'mark', ARGV.new_record_version)
end)
