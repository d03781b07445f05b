-- The milliseconds until an address may be sent to. If that is now, it is kept from others for `reserve_ms`, if given.
-- uses: memory
local is_busy = redis.call('GET', KEYS.receiver) == 'busy'
local paused_ms = math.max(is_busy and 1 or redis.call('PTTL', KEYS.receiver), redis.call('PTTL', KEYS.receivers_host))
if paused_ms > 0 then
  return paused_ms
end
if ARGV.reserve_ms ~= '' then
  go_on_when_full(KEYS.notices)
  redis.call('SET', KEYS.receiver, 'busy', 'PX', ARGV.reserve_ms)
end
return 0
