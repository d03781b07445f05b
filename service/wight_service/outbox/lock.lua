-- Acts on one piece of pending work. A claim returns the number of unsettled claims, itself included, or 0 if it is
-- refused. A claim is unsettled until its worker reports back, so the earlier ones count the workers that died.
-- `attempts` holds "count unsettled until": the attempts since the last success, the unsettled claims, and the end
-- of the lock or the back-off.
-- uses: memory clock outbox
local name, action = ARGV.name, ARGV.action
local FIRST_BACK_OFF, LONGEST_BACK_OFF = 1000, 300000

if action == 'discard' or not redis.call('ZSCORE', KEYS.pending, name) then
  remove_work(KEYS.pending, KEYS.attempts, name)
  return 0
end
local state = redis.call('HGET', KEYS.attempts, name) or '0 0 0'
local count, unsettled, held_until = string.match(state, '(%d+) (%d+) (%d+)')
if action == 'claim' and tonumber(held_until) > now() then
  return 0
end

go_on_when_full(KEYS.attempts)
if action == 'release' then
  redis.call('HDEL', KEYS.attempts, name)
  redis.call('ZADD', KEYS.pending, integer_text(now()), name)
  return 0
end
if action == 'claim' or action == 'fail' then
  count = count + 1
end
unsettled = math.max(0, unsettled + (({claim = 1, ['back off'] = -1})[action] or 0))
local backs_off = action == 'fail' or action == 'back off'
local span = backs_off and math.min(LONGEST_BACK_OFF, FIRST_BACK_OFF * 2 ^ (count - 1)) or ARGV.lock_ms
held_until = integer_text(now() + span)
redis.call('HSET', KEYS.attempts, name, count .. ' ' .. unsettled .. ' ' .. held_until)
redis.call('ZADD', KEYS.pending, held_until, name)
return unsettled
