-- A game's record version, its record unless the caller knows that version, a snapshot, and its last entries, newest
-- first. They go back to the entry that the caller knows, if that is not too far behind, and otherwise to the snapshot.
-- uses: stub
local entries = redis.call('XREVRANGE', KEYS.log, '+', '-', 'COUNT', 1)
if not entries[1] then
  return stub()
end
local mark = redis.call('HGET', KEYS.game, 'mark')
local record = mark == ARGV.known_record_version and '' or redis.call('HGET', KEYS.game, 'record')
if not record then
  return false
end

local version, block = tonumber(string.match(entries[1][1], '^%d+')), tonumber(ARGV.block)
local first, snapshot = tonumber(ARGV.known_version), false
if not first or first > version or version - first > block / 2 then
  local last_block = math.floor(version / block)
  snapshot = redis.call('HGET', KEYS.snapshots, last_block) or redis.call('HGET', KEYS.snapshots, last_block - 1)
  first = tonumber(string.match(snapshot or '', '^%d+ (%d+)')) or version
end
if first < version then
  local count = math.min(version - first, 2 * block)
  for _, entry in ipairs(redis.call('XREVRANGE', KEYS.log, (version - 1) .. '-1', '-', 'COUNT', count)) do
    entries[#entries + 1] = entry
  end
end
return {mark, record, snapshot or '', entries}
