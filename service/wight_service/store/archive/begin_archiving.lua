-- Gives a copy of a game that is due for the archive, and lists the object that will hold it as unused. So the object
-- is removed again, whatever becomes of the caller.
-- uses: rows memory clock extras copy unused
local id = ARGV.game_id

if redis.call('EXISTS', KEYS.log) == 0 then
  redis.call('ZREM', KEYS.resident, id)
  return false
end
go_on_when_full(KEYS.unused_of_game)
if ARGV.idle_ms ~= '' then
  local changed = redis.call('ZSCORE', KEYS.resident, id) or redis.call('ZSCORE', KEYS.touched, id)
  if not changed or tonumber(changed) > now() - ARGV.idle_ms then
    return false
  end
  -- Other archivers leave the game alone for a while.
  redis.call('ZADD', KEYS.resident, integer_text(now() - ARGV.idle_ms + ARGV.retry_ms), id)
end
if redis.call('ZSCORE', KEYS.pending_folds, id) or redis.call('ZSCORE', KEYS.pending_moves, id) then
  return false
end
add_unused(ARGV.name, now() + ARGV.kept_ms, now() + ARGV.upload_ms)
return copy_game()
