-- Replaces a game by its stub, if the game is still what was uploaded and the upload was in time.
-- uses: rows log record stub memory clock listing extras unused
if archived_as() == ARGV.name then
  return true -- the same call again
end
local deadline = uploads_until(ARGV.name)
if deadline == 0 then
  return false -- the same call again, after a refusal or after the game came back
end

go_on_when_full(KEYS.unused_of_game)
local is_unchanged = is_current(ARGV.version, ARGV.stamp, ARGV.record_version) and extras_are(ARGV.extras)
if not is_unchanged or not deadline or deadline < now() then
  add_unused(ARGV.name, now(), 0)
  return false
end
drop_unused(ARGV.name)
redis.call('DEL', KEYS.log, KEYS.game, KEYS.snapshots)
delete_extras()
redis.call('SET', KEYS.game, ARGV.stub)
list_as_archived()
return true
