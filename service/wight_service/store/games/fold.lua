-- Writes the snapshots, the row of the listing and the deadline for one entry. True if no fold is pending afterwards.
-- uses: rows log record stub clock outbox listing
local function index_game()
  list_game(ARGV.summary, ARGV.members, ARGV.touched_at)
  if ARGV.wake_at ~= '' then -- a time that no longer holds is removed when it comes
    redis.call('ZADD', KEYS.deadlines, ARGV.wake_at, ARGV.game_id)
  end
end

local last_version, last_stamp = head(KEYS.log)
local is_last = last_version == ARGV.version and last_stamp == ARGV.stamp
if not is_last then
  local name, version, stamp, of_record = archived_as()
  if name then -- a rebuild, or a fold that comes late
    remove_work(KEYS.pending_folds, KEYS.fold_attempts, ARGV.game_id)
    if version == ARGV.version and stamp == ARGV.stamp and of_record == ARGV.record_version then
      index_game()
      list_as_archived()
    end
    return true
  end
  if not in_log(KEYS.log, ARGV.version, ARGV.stamp) then
    return false
  end
  -- A later snapshot counts only while its own entry is in the log.
  local latest, latest_stamp = string.match(redis.call('HGET', KEYS.snapshots, 'latest') or '', '^(%d+) (%x+)$')
  if latest and tonumber(latest) > tonumber(ARGV.version) and in_log(KEYS.log, latest, latest_stamp) then
    return not redis.call('ZSCORE', KEYS.pending_folds, ARGV.game_id)
  end
end

-- As the first write, this also lets the script go on when the store is full.
redis.call('HDEL', KEYS.fold_attempts, ARGV.game_id)
for block, snapshot in rows(ARGV.snapshots) do
  redis.call('HSET', KEYS.snapshots, block, snapshot, 'latest', ARGV.version .. ' ' .. ARGV.stamp)
end
if record_version() == ARGV.record_version then
  index_game()
  if is_last then
    redis.call('ZREM', KEYS.pending_folds, ARGV.game_id)
    return true
  end
end
-- The game changed during the fold, and the worker will queue another. A fresh score keeps the sweep from doing so too.
redis.call('ZADD', KEYS.pending_folds, 'XX', integer_text(now()), ARGV.game_id)
return false
