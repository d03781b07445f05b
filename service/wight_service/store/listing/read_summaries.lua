-- For each game, its summary. That is empty if there is none, or if a fold is due and it may be out of date.
-- uses: rows
local found = {}
for game_id in rows(ARGV.game_ids) do
  local is_behind = redis.call('ZSCORE', KEYS.pending_folds, game_id)
  found[#found + 1] = not is_behind and redis.call('HGET', KEYS.summaries, game_id) or ''
end
return found
