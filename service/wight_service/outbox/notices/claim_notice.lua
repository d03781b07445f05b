-- Gives the token and the failures of a notice that is due, and keeps other workers from it for a while.
-- uses: memory clock notices
go_on_when_full(KEYS.notices)
local token, failures, due = notice(ARGV.name)
if not token then
  redis.call('ZREM', KEYS.pending_notices, ARGV.name)
elseif tonumber(due) > now() then
  redis.call('ZADD', KEYS.pending_notices, due, ARGV.name)
else
  set_notice(ARGV.name, token, failures, ARGV.lock_ms)
  return {token, tonumber(failures)}
end
