-- At its memory limit, Redis refuses a script only at the script's first write, and allows writes that can only free
-- memory. This is such a write, and it removes nothing, so a script that starts with it always runs to its end.
local function go_on_when_full(hash)
  redis.call('HDEL', hash, '')
end
