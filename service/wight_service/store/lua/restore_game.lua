-- Puts a game back from a backup, unless it is there, and has the workers fold it and move its bots.
-- uses: rows log record clock outbox
if redis.call('EXISTS', KEYS.log, KEYS.game) > 0 then
  return
end
set_record(ARGV.record, ARGV.record_version)
for version, stamp, parent, data in rows(ARGV.entries) do
  add_entry(KEYS.log, version, stamp, parent, data)
end
add_work(KEYS.pending_folds, ARGV.game_id)
add_work(KEYS.pending_moves, ARGV.game_id)
