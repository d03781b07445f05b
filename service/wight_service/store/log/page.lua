-- A range of entries and a block's snapshot. False if the entry that the reader started from has left the log.
-- uses: log stub
if not in_log(KEYS.log, ARGV.version, ARGV.stamp) then
  return stub()
end
local entries = redis.call('XRANGE', KEYS.log, ARGV.low .. '-1', ARGV.high .. '-1')
return {entries, redis.call('HGET', KEYS.snapshots, ARGV.block) or ''}
