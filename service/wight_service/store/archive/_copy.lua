-- A game in Redis: its record, the record version, all of its log, its further keys and its snapshots. Needs `extras`.
local function copy_game()
  local record = redis.call('HMGET', KEYS.game, 'record', 'mark')
  local log = redis.call('XRANGE', KEYS.log, '-', '+')
  return {record[1] or '', record[2] or '', log, copy_extras(), redis.call('HGETALL', KEYS.snapshots)}
end
