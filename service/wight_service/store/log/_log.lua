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

local function add_entry(log, version, stamp, parent, data)
  redis.call('XADD', log, version .. '-1', 'stamp', stamp, 'parent', parent, 'data', data)
end
