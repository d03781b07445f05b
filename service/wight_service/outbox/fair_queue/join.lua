-- Puts work at the end of its lane, unless it is waiting already. Returns 1 if the queue has more work than tasks.
local name, owner, is_urgent, piece = unpack(ARGV)
local owners = is_urgent == '1' and urgent or others

if redis.call('HSETNX', waiting, name, piece) == 1 then
  redis.call('ZADD', order, 0, string.format('%s %017.0f %s', lane_of(owners, owner), now, name))
  if not redis.call('ZSCORE', owners, owner) then
    send_to_back(owners, owner)
  end
end
return redis.call('HLEN', waiting) > redis.call('LLEN', tasks) and 1 or 0
