-- Ends any reservation of an address, and pauses it or its whole host. A longer pause stands.
-- uses: memory
go_on_when_full(KEYS.notices)
if redis.call('GET', KEYS.receiver) == 'busy' then
  redis.call('DEL', KEYS.receiver)
end
local paused = ARGV.is_for_host == '1' and KEYS.receivers_host or KEYS.receiver
if tonumber(ARGV.pause_ms) > math.max(0, redis.call('PTTL', paused)) then
  redis.call('SET', paused, 'paused', 'PX', ARGV.pause_ms)
end
