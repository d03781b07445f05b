-- Stores or removes a lobby, if it is still as it was read, and tells of any new invitations. A game's new
-- rematch is stored only if no other has become that since, so that the players all meet in one.
-- uses: rows memory clock idempotency saving lobby notices followers

local rematch = ARGV.rematch_of ~= '' and (redis.call('GET', KEYS.rematch) or '')
if rematch and rematch ~= ARGV.last_rematch and rematch ~= ARGV.lobby_id then
  return false
end
return save(KEYS.lobby, ARGV.lobby_id, ARGV.lobby_version, ARGV.new_lobby_version, function()
  set_lobby()
  if rematch then
    redis.call('SET', KEYS.rematch, ARGV.lobby_id, 'PX', ARGV.rematch_kept_ms)
  end
  tell_followers(ARGV.invited, ARGV.new_lobby_version, false, 'invitation')
end)
