-- Notes that a process of one role, `api` or `worker`, is serving. There is service until the earlier of their latest
-- beats, and a leap of that time is an outage. The first outage starts at 0: nothing is known of the time before.
-- uses: memory clock
local function latest_beat(role)
  return tonumber(redis.call('HGET', KEYS.uptime, role) or 0)
end

local function served_until()
  return math.min(latest_beat('api'), latest_beat('worker'))
end

if now() - latest_beat(ARGV.role) < tonumber(ARGV.fresh_ms) then
  return
end
go_on_when_full(KEYS.uptime)
local before = served_until()
redis.call('HSET', KEYS.uptime, ARGV.role, integer_text(now()))
if served_until() - before > tonumber(ARGV.outage_ms) then
  local outages = redis.call('HGET', KEYS.uptime, 'outages') or ''
  if #outages > tonumber(ARGV.kept_bytes) then -- the oldest two become one
    outages = string.gsub(outages, '^0 %d+ %d+ ', '0 ')
  end
  outages = outages .. integer_text(before) .. ' ' .. integer_text(served_until()) .. ' '
  redis.call('HSET', KEYS.uptime, 'outages', outages)
end
