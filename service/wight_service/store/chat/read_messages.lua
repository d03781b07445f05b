-- The id of a game's latest message, and the messages after an id: with some earlier ones, if there are gaps among
-- the ids. False if there is no such game.
-- uses: stub clock
if stub() or redis.call('EXISTS', KEYS.game) == 0 then
  return stub()
end
local latest = tonumber(string.match(redis.call('LRANGE', KEYS.messages, -1, -1)[1] or '0', '^%d+'))
local unread = latest - ARGV.after

return {latest, unread > 0 and redis.call('LRANGE', KEYS.messages, integer_text(-unread), -1) or {}}
