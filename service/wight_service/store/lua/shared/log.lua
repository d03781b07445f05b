-- The entry of version v has the stream id `v-1`, since `0-0` is not allowed. Its first field is the stamp.

local function head(log)
  local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
  if last then
    return string.match(last[1], '^%d+'), last[2][2]
  end
end

local function in_log(log, version, stamp)
  local entry = redis.call('XRANGE', log, version .. '-1', version .. '-1')[1]
  return entry ~= nil and entry[2][2] == stamp
end

-- False for a deleted game too.
local function unchanged(log, game, version, stamp, mark)
  local last_version, last_stamp = head(log)
  return last_version == version and last_stamp == stamp and redis.call('HGET', game, 'mark') == mark
end

local function add_entry(log, version, stamp, parent, data)
  redis.call('XADD', log, version .. '-1', 'stamp', stamp, 'parent', parent, 'data', data)
end
