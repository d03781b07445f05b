-- Replaces a game's record, if it has not changed since it was read. The log may have grown meanwhile, or a table
-- of quick bots could never be stopped.
-- uses: log memory flags
local log, game, folds, _, moves, move_attempts = unpack(KEYS)
local id, version, stamp, mark, record, new_mark, needs_move, channel = unpack(ARGV)

if redis.call('HGET', game, 'mark') ~= mark or not in_log(log, version, stamp) then
  return redis.call('HGET', game, 'mark') == new_mark
end

go_on_when_full(game)
redis.call('HSET', game, 'record', record, 'mark', new_mark)
raise_flag(folds, id)
-- A new bot or order need not sit out the back-off that the old one earned.
lower_flag(moves, move_attempts, id)
if needs_move == '1' then
  raise_flag(moves, id)
end
redis.call('PUBLISH', channel, '')
return true
