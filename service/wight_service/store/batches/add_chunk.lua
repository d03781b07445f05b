-- Stores a chunk, unless it is there already, and makes the next chunk pending or, after the last, the summary.
-- At the memory limit it fails, and the chunk is played again later: games under way come first.
-- uses: clock outbox batch
local is_new = is_open and redis.call('HSETNX', KEYS.results, ARGV.chunk, ARGV.lines) == 1
remove_work(KEYS.pending_batches, KEYS.batch_attempts, work_name(ARGV.chunk))
if not is_new then
  return {}
end

redis.call('HINCRBY', KEYS.batch, 'done', ARGV.games)
set_status('running')
-- The field `flagged` counts the chunks that have been made pending so far.
local chunks, issued = unpack(redis.call('HMGET', KEYS.batch, 'chunks', 'flagged'))
if tonumber(issued) < tonumber(chunks) then
  redis.call('HINCRBY', KEYS.batch, 'flagged', 1)
  return {add_part(issued)}
end
if redis.call('HLEN', KEYS.results) == tonumber(chunks) then
  return {add_part('summary')}
end
return {}
