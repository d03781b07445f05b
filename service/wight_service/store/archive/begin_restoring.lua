-- Lists the object that will hold a game from a backup as unused. False if the game is there already.
-- uses: clock unused
if redis.call('EXISTS', KEYS.log, KEYS.game) > 0 then
  return false
end
add_unused(ARGV.name, now() + ARGV.kept_ms, now() + ARGV.upload_ms)
return true
