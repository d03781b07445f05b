-- A game at one instant: its record and its whole log and, if asked, what the folds have made of them.
local log, game, snapshots, folds, summaries = unpack(KEYS)
local id, with_folds = unpack(ARGV)

local copy = {redis.call('HGET', game, 'record') or '', redis.call('XRANGE', log, '-', '+')}
if with_folds == '1' then
  copy[3] = redis.call('HGETALL', snapshots)
  copy[4] = redis.call('HGET', summaries, id) or ''
  copy[5] = redis.call('ZSCORE', folds, id) and 1 or 0
end
return copy
