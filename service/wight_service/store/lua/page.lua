-- Some entries and a block's snapshot, provided that the entry which the reader set out from is still there.
-- uses: log
local log, snapshots = unpack(KEYS)
local version, stamp, low, high, block = unpack(ARGV)

if not in_log(log, version, stamp) then
  return false
end
return {redis.call('XRANGE', log, low .. '-1', high .. '-1'), redis.call('HGET', snapshots, block) or ''}
