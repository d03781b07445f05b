-- Stores a chunk, unless it is there already, and flags the next chunk or, after the last, the summary.
-- At the memory limit it fails, and is played again later: games under way come first.
-- uses: flags batch
local chunk, lines, games = unpack(ARGV, 4)

local is_new = is_open and redis.call('HSETNX', results, chunk, lines) == 1
lower_flag(flags, attempts, id .. '/' .. chunk)
if not is_new then
  return {}
end

redis.call('HINCRBY', batch, 'done', games)
set_status('running')
local chunks, flagged = unpack(redis.call('HMGET', batch, 'chunks', 'flagged'))
if tonumber(flagged) < tonumber(chunks) then
  redis.call('HINCRBY', batch, 'flagged', 1)
  return {flag(flagged)}
end
if redis.call('HLEN', results) == tonumber(chunks) then
  return {flag('summary')}
end
return {}
