-- Replaces a stub by the game, if the stub still names the object that was read. Versions and stamps stay as they were.
-- uses: rows log record stub clock listing extras unused
if archived_as() ~= ARGV.name then
  return false
end
if not knows_extras(ARGV.extras) then
  return redis.error_reply('The game has keys that only a later release knows.')
end

redis.call('DEL', KEYS.game) -- first, so that this works at the memory limit too
set_record(ARGV.record, ARGV.record_version)
for version, stamp, parent, data in rows(ARGV.entries) do
  add_entry(KEYS.log, version, stamp, parent, data)
end
for block, snapshot in rows(ARGV.snapshots) do
  redis.call('HSET', KEYS.snapshots, block, snapshot)
end
put_extras(ARGV.extras)
list_as_resident()
add_unused(ARGV.name, now() + ARGV.kept_ms, 0)
return true
