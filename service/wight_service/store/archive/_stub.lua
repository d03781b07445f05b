-- An archived game has no log, and its key `game` is a string: the stub, which store/archive/stubs.py writes.
-- A script that needs the game returns the stub, before any write.

local function stub()
  return redis.call('TYPE', KEYS.game).ok == 'string' and redis.call('GET', KEYS.game)
end

-- The name of the game's object, its latest version, that version's stamp and the record version. Or nothing.
local function archived_as()
  return string.match(stub() or '', '^%S+ %d+ (%S+) (%d+) (%S+) (%S+)')
end
