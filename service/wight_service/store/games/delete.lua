-- Removes a game and its lobby, and returns the ids of its jobs. Given a time, only if the game has been idle since.
-- uses: rows log stub memory clock outbox listing extras unused notices followers
local id = ARGV.game_id

if ARGV.idle_since ~= '' then
  -- While a fold is pending, the listing does not know of the latest move.
  local last = redis.call('ZSCORE', KEYS.touched, id)
  if not last or tonumber(last) > tonumber(ARGV.idle_since) or redis.call('ZSCORE', KEYS.pending_folds, id) then
    return false
  end
end

-- A worker removes the game's objects from the archive, once that answers.
go_on_when_full(KEYS.unused_of_game)
local object, version = archived_as()
version = version or head(KEYS.log)
if version then
  tell_followers('{"game":"' .. id .. '","version":' .. version .. ',"status":"deleted","to_act":null}')
end
if object then
  add_unused(object, now(), 0)
end
for _, name in ipairs(redis.call('HKEYS', KEYS.unused_of_game)) do
  add_unused(name, now(), uploads_until(name))
end

local job_ids = redis.call('ZRANGE', KEYS.jobs, 0, -1)
redis.call('DEL', KEYS.log, KEYS.game, KEYS.snapshots, KEYS.jobs, KEYS.open_jobs)
redis.call('DEL', KEYS.lobby, KEYS.lobby_of_game, KEYS.rematch)
delete_extras()
for _, job_id in ipairs(job_ids) do
  remove_work(KEYS.pending_jobs, KEYS.job_attempts, job_id)
end
remove_work(KEYS.pending_folds, KEYS.fold_attempts, id)
remove_work(KEYS.pending_moves, KEYS.move_attempts, id)
unlist_game()
redis.call('ZREM', KEYS.deadlines, id)
redis.call('ZREM', KEYS.makers, id)
redis.call('HDEL', KEYS.unread, id)
if string.sub(redis.call('GET', KEYS.idempotency) or '', 1, #id) == id then
  redis.call('DEL', KEYS.idempotency)
end
redis.pcall('PUBLISH', ARGV.channel, '')
return job_ids
