-- Removes a game from the queue `bots`, unless the game has changed since a worker found no move to make in it.
-- uses: log record stub clock outbox
if not is_current(ARGV.version, ARGV.stamp, ARGV.record_version) and not stub() then
  return false
end
remove_work(KEYS.pending_moves, KEYS.move_attempts, ARGV.game_id)
return true
