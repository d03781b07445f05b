-- Writes snapshots and the listing for one entry. True if that left nothing to fold.
-- uses: log memory flags listing
local log, game, snapshots, flags, attempts = unpack(KEYS)
local LISTING, FIRST_BLOCK = 6, 8
local id, version, stamp, mark, summary, members, touched = unpack(ARGV, 1, FIRST_BLOCK - 1)

if not in_log(log, version, stamp) then
  return false
end
-- A later snapshot counts only while its own entry is in the log.
local latest, latest_stamp = string.match(redis.call('HGET', snapshots, 'latest') or '', '^(%d+) (%x+)$')
if latest and tonumber(latest) > tonumber(version) and in_log(log, latest, latest_stamp) then
  return not redis.call('ZSCORE', flags, id)
end

go_on_when_full(snapshots)
redis.call('HSET', snapshots, 'latest', version .. ' ' .. stamp)
for at = FIRST_BLOCK, #ARGV, 2 do
  redis.call('HSET', snapshots, ARGV[at], ARGV[at + 1])
end
if redis.call('HGET', game, 'mark') == mark then
  list_game(LISTING, id, summary, members, touched)
end

if unchanged(log, game, version, stamp, mark) then
  lower_flag(flags, attempts, id)
  return true
end
-- The game is busy, not forgotten: the sweep can leave it alone.
redis.call('HDEL', attempts, id)
redis.call('ZADD', flags, 'XX', whole(now()), id)
return false
