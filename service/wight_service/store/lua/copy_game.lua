-- A game at one instant: its record, all of its log and, if asked, what the folds have made of them.
local copy = {redis.call('HGET', KEYS.game, 'record') or '', redis.call('XRANGE', KEYS.log, '-', '+')}
if ARGV.with_folds == '1' then
  copy[3] = redis.call('HGETALL', KEYS.snapshots)
  copy[4] = redis.call('HGET', KEYS.summaries, ARGV.game_id) or ''
  copy[5] = redis.call('ZSCORE', KEYS.pending_folds, ARGV.game_id) and 1 or 0
end
return copy
