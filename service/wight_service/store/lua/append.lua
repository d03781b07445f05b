-- Adds one entry and the pending work that it causes, if the log and the record are still as the caller read them.
-- uses: log record memory clock outbox
local new_version = integer_text(ARGV.version + 1)

if not is_current(ARGV.version, ARGV.stamp, ARGV.record_version) then
  -- The client may have sent this very call twice.
  return in_log(KEYS.log, new_version, ARGV.new_stamp) and 'needs fold' or 'overtaken'
end

go_on_when_full(KEYS.game)
add_entry(KEYS.log, new_version, ARGV.new_stamp, ARGV.parent, ARGV.data)
if ARGV.new_record ~= '' then
  set_record(ARGV.new_record, ARGV.new_record_version)
end
if ARGV.needs_move == '1' then
  add_work(KEYS.pending_moves, ARGV.game_id)
end
redis.call('PUBLISH', ARGV.channel, '')
return add_work(KEYS.pending_folds, ARGV.game_id) and 'needs fold' or 'fold already pending'
