-- Puts a game back from a backup, unless it is there, and flags it so that the workers fold it and move its bots.
-- uses: log flags
local log, game, folds, moves = unpack(KEYS)
local FIRST_ENTRY = 4
local id, record, mark = unpack(ARGV, 1, FIRST_ENTRY - 1)

if redis.call('EXISTS', log, game) > 0 then
  return
end
redis.call('HSET', game, 'record', record, 'mark', mark)
for at = FIRST_ENTRY, #ARGV, 4 do
  add_entry(log, ARGV[at], ARGV[at + 1], ARGV[at + 2], ARGV[at + 3])
end
raise_flag(folds, id)
raise_flag(moves, id)
