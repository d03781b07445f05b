-- Lowers a game's flag for the bots, unless the game has changed since a worker found nothing to do in it.
-- uses: log flags
local log, game, flags, attempts = unpack(KEYS)
local id, version, stamp, mark = unpack(ARGV)

if not unchanged(log, game, version, stamp, mark) then
  return false
end
lower_flag(flags, attempts, id)
return true
