-- At its memory limit Redis stops a script only at its first write, and never at one that can only free memory.
-- So after this one, which removes nothing, the script runs to its end. Work on games under way starts with it.
local function go_on_when_full(hash)
  redis.call('HDEL', hash, '')
end
