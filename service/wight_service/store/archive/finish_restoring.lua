-- Gives a game from a backup its stub, and has it folded for its row of the listing. False if the upload took too long.
-- uses: clock outbox unused
if redis.call('EXISTS', KEYS.log, KEYS.game) > 0 then
  return true
end
if (uploads_until(ARGV.name) or 0) < now() then
  return false
end
drop_unused(ARGV.name)
redis.call('SET', KEYS.game, ARGV.stub)
add_work(KEYS.pending_folds, ARGV.game_id)
return true
