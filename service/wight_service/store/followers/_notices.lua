-- A notice that a webhook owes is pending work, named GAME/WEBHOOK/KIND and scored by when it is due. `notices` holds
-- its token, its failed attempts and that time. A later notice of the same name replaces it. Needs `clock`.
local function set_notice(name, token, failures, wait_ms)
  local due = integer_text(now() + wait_ms)
  redis.call('HSET', KEYS.notices, name, token .. ' ' .. failures .. ' ' .. due)
  redis.call('ZADD', KEYS.pending_notices, due, name)
end

local function notice(name)
  return string.match(redis.call('HGET', KEYS.notices, name) or '', '(%S+) (%d+) (%d+)')
end
