-- Acts on one flag. A claim returns how many claims are unsettled, itself included, or 0 if it is refused.
-- `attempts` holds "count unsettled until": the attempts since the last success, those of them that never came
-- back, and the end of the lease or the back-off.
-- uses: memory flags
local flags, attempts = unpack(KEYS)
local name, action, lease = unpack(ARGV)
local FIRST_BACK_OFF, LONGEST_BACK_OFF = 1000, 300000

if action == 'lower' or not redis.call('ZSCORE', flags, name) then
  lower_flag(flags, attempts, name)
  return 0
end
local count, unsettled, held_until = string.match(redis.call('HGET', attempts, name) or '0 0 0', '(%d+) (%d+) (%d+)')
if action == 'claim' and tonumber(held_until) > now() then
  return 0
end

go_on_when_full(attempts)
if action == 'release' then
  redis.call('HDEL', attempts, name)
  redis.call('ZADD', flags, whole(now()), name)
  return 0
end
if action == 'claim' or action == 'fail' then
  count = count + 1
end
unsettled = math.max(0, unsettled + (({claim = 1, ['back off'] = -1})[action] or 0))
local backs_off = action == 'fail' or action == 'back off'
local span = backs_off and math.min(LONGEST_BACK_OFF, FIRST_BACK_OFF * 2 ^ (count - 1)) or lease
held_until = whole(now() + span)
redis.call('HSET', attempts, name, count .. ' ' .. unsettled .. ' ' .. held_until)
redis.call('ZADD', flags, held_until, name)
return unsettled
