-- The commands, of those that wight needs, which the server does not let this user run. None of them is run.
local key, channel = KEYS.confirmed, 'wight:changed:0'
local needed = {
  {'EVAL', '', 0}, {'EVALSHA', '', 0}, {'INFO', 'memory'}, {'TIME'}, {'PUBLISH', channel, ''}, {'SUBSCRIBE', channel},
  {'EXISTS', key}, {'DEL', key}, {'PEXPIREAT', key, 0}, {'GET', key}, {'SET', key, ''}, {'PEXPIRE', key, 0},
  {'PTTL', key}, {'HEXISTS', key, ''}, {'HLEN', key}, {'HSETNX', key, '', ''}, {'HVALS', key},
  {'HGET', key, ''}, {'HMGET', key, ''}, {'HGETALL', key}, {'HSET', key, '', ''}, {'HDEL', key, ''},
  {'HINCRBY', key, '', 1}, {'XADD', key, '*', '', ''}, {'XRANGE', key, '-', '+'}, {'XREVRANGE', key, '+', '-'},
  {'ZADD', key, 0, ''}, {'ZREM', key, ''}, {'ZSCORE', key, ''}, {'ZCARD', key}, {'ZREMRANGEBYSCORE', key, 0, 0},
  {'ZCOUNT', key, 0, 0}, {'ZRANGE', key, 0, 0}, {'ZRANGEBYSCORE', key, 0, 0}, {'ZRANGEBYLEX', key, '-', '+'},
  {'ZREVRANGEBYLEX', key, '+', '-'}, {'ZREMRANGEBYRANK', key, 0, 0}, {'LPUSH', key, ''}, {'LTRIM', key, 0, 0},
  {'TYPE', key}, {'HKEYS', key}, {'ZSCAN', key, 0}, {'LRANGE', key, 0, 0}, {'RPUSH', key, ''},
  {'ZREMRANGEBYLEX', key, '-', '-'}, {'ZLEXCOUNT', key, '-', '+'}, {'LLEN', key}, {'LREM', key, 1, ''},
}
if ARGV.waits == '1' then
  table.insert(needed, {'WAIT', 0, 0})
end

local missing = {}
for _, command in ipairs(redis.acl_check_cmd and needed or {}) do
  -- The check itself fails for a command that was renamed away.
  local is_known, is_allowed = pcall(redis.acl_check_cmd, unpack(command))
  if not (is_known and is_allowed) then
    table.insert(missing, command[2] == channel and command[1] .. ' on the channels wight:*' or command[1])
  end
end
return missing
