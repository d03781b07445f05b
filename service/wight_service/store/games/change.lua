-- Replaces a game's record, if the record has not changed since it was read. The log may have grown meanwhile:
-- otherwise a game between quick bots could never be stopped. With `at_head`, it may not.
-- uses: rows log record stub memory clock outbox notices followers
if stub() then
  return stub()
end
local is_too_late = ARGV.at_head == '1' and head(KEYS.log) ~= ARGV.version
if is_too_late or record_version() ~= ARGV.record_version or not in_log(KEYS.log, ARGV.version, ARGV.stamp) then
  return record_version() == ARGV.new_record_version -- true if this is the same call again
end

go_on_when_full(KEYS.game)
set_record(ARGV.new_record, ARGV.new_record_version)
add_work(KEYS.pending_folds, ARGV.game_id)
-- A new bot or order does not wait out the back-off that the old one's failures caused.
remove_work(KEYS.pending_moves, KEYS.move_attempts, ARGV.game_id)
if ARGV.needs_move == '1' then
  add_work(KEYS.pending_moves, ARGV.game_id)
end
local latest = head(KEYS.log)
if latest == ARGV.version then
  tell_followers(ARGV.change, ARGV.new_record_version)
else -- the caller does not know how the game stands, so the feed's reader finds out
  tell_followers('{"game":"' .. ARGV.game_id .. '","version":' .. latest .. '}', ARGV.new_record_version, true)
end
redis.pcall('PUBLISH', ARGV.channel, '')
return true
