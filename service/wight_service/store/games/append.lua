-- Adds one entry and the pending work that it causes, if the log and the record are still as the caller read them.
-- uses: rows log record stub memory clock outbox notices followers
local new_version = integer_text(ARGV.version + 1)

if not is_current(ARGV.version, ARGV.stamp, ARGV.record_version) then
  -- The client may have sent this very call twice.
  return stub() or in_log(KEYS.log, new_version, ARGV.new_stamp) and 'needs fold' or 'overtaken'
end

go_on_when_full(KEYS.game)
-- Redis undoes nothing when it refuses a command. So the work comes first, which is harmless without its entry, and
-- the announcement may fail.
local is_new_work = add_work(KEYS.pending_folds, ARGV.game_id)
if ARGV.needs_move == '1' then
  add_work(KEYS.pending_moves, ARGV.game_id)
end
add_entry(KEYS.log, new_version, ARGV.new_stamp, ARGV.parent, ARGV.data)
if ARGV.new_record ~= '' then
  set_record(ARGV.new_record, ARGV.new_record_version)
end
tell_followers(ARGV.change, ARGV.new_stamp)
redis.pcall('PUBLISH', ARGV.channel, '')
return is_new_work and 'needs fold' or 'fold already pending'
