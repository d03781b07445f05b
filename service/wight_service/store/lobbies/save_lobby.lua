-- Stores or removes a lobby, if it is still as it was read.
-- uses: memory clock idempotency saving lobby

return save(KEYS.lobby, ARGV.lobby_id, ARGV.lobby_version, ARGV.new_lobby_version, set_lobby)
