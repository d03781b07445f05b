-- Stores a game with all of its log. False if its Idempotency-Key has already made another game.
-- A lobby's game starts in the same step as the lobby fills, and not at all if the lobby has changed since it was read.
-- uses: rows log record clock outbox listing idempotency lobby notices followers
if redis.call('EXISTS', KEYS.game) == 1 then
  return true -- ids are random, so this is the same call again
end
if ARGV.lobby_id ~= '' and lobby_version() ~= ARGV.lobby_version then
  return false
end
if not claim_idempotency(ARGV.game_id, ARGV.kept_seconds) then
  return false
end

set_record(ARGV.record, ARGV.record_version)
for version, stamp, parent, data in rows(ARGV.entries) do
  add_entry(KEYS.log, version, stamp, parent, data)
end
list_game(ARGV.summary, ARGV.members, ARGV.touched_at)
if ARGV.maker ~= '' then
  redis.call('ZADD', KEYS.makers, ARGV.maker, ARGV.game_id)
end
add_work(KEYS.pending_folds, ARGV.game_id)
if ARGV.needs_move == '1' then
  add_work(KEYS.pending_moves, ARGV.game_id)
end
tell_followers(ARGV.change, ARGV.record_version)
if ARGV.lobby_id ~= '' then
  set_lobby()
end
return true
