-- Stores or removes a lobby, if it is still as it was read. False if it has changed, or if the Idempotency-Key has
-- already made another lobby.
-- uses: memory clock idempotency lobby
local stored = lobby_version()
if stored ~= ARGV.lobby_version then
  return stored == ARGV.new_lobby_version -- true if this is the same call again
end
if stored ~= '' then
  go_on_when_full(KEYS.lobby)
elseif not claim_idempotency(ARGV.lobby_id, ARGV.kept_seconds) then
  return false
end
set_lobby()
return true
