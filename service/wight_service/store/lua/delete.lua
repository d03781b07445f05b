-- Removes a game, and returns the ids of its jobs. With a time, only a game that has been idle since.
-- uses: flags listing
local log, game, snapshots, jobs, open_jobs, folds, fold_attempts, moves, move_attempts, asked, job_attempts =
  unpack(KEYS)
local LISTING, touched, idempotency = 12, KEYS[15], KEYS[16]
local id, channel, idle_since = unpack(ARGV)

if idle_since ~= '' then
  -- While the flag is up, the listing does not know of the latest move.
  local last = redis.call('ZSCORE', touched, id)
  if not last or tonumber(last) > tonumber(idle_since) or redis.call('ZSCORE', folds, id) then
    return false
  end
end

local job_ids = redis.call('ZRANGE', jobs, 0, -1)
redis.call('DEL', log, game, snapshots, jobs, open_jobs)
for _, job_id in ipairs(job_ids) do
  lower_flag(asked, job_attempts, job_id)
end
lower_flag(folds, fold_attempts, id)
lower_flag(moves, move_attempts, id)
unlist_game(LISTING, id)
if string.sub(redis.call('GET', idempotency) or '', 1, #id) == id then
  redis.call('DEL', idempotency)
end
redis.call('PUBLISH', channel, '')
return job_ids
