-- Puts a game back from a backup, unless it is there, and has the workers fold it and move its bots.
-- uses: rows log record clock outbox extras
if redis.call('EXISTS', KEYS.log, KEYS.game) > 0 then
  return
end
if not knows_extras(ARGV.extras) then
  return redis.error_reply('The game has keys that only a later release knows.')
end
set_record(ARGV.record, ARGV.record_version)
for version, stamp, parent, data in rows(ARGV.entries) do
  add_entry(KEYS.log, version, stamp, parent, data)
end
for block, snapshot in rows(ARGV.snapshots) do
  redis.call('HSET', KEYS.snapshots, block, snapshot)
end
put_extras(ARGV.extras)
add_work(KEYS.pending_folds, ARGV.game_id)
if ARGV.needs_move == '1' then
  add_work(KEYS.pending_moves, ARGV.game_id)
end
