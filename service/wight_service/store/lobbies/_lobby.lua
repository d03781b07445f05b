-- A lobby's hash holds its record, and in `mark` that record's version. A new lobby was read as version ''.
-- Until it starts, it may also hold the `maker` that its game will have. Needs `clock`.

local function lobby_version()
  return redis.call('HGET', KEYS.lobby, 'mark') or ''
end

-- With no record, it removes the lobby. A member of `public_lobbies` starts with the time when the lobby expires.
local function set_lobby()
  if ARGV.lobby_record == '' then
    redis.call('DEL', KEYS.lobby)
  else
    redis.call('HSET', KEYS.lobby, 'record', ARGV.lobby_record, 'mark', ARGV.new_lobby_version)
    redis.call('PEXPIREAT', KEYS.lobby, ARGV.lobby_expires_at)
    if ARGV.lobby_game ~= '' then
      redis.call('HDEL', KEYS.lobby, 'maker')
      redis.call('SET', KEYS.lobby_of_game, ARGV.lobby_id, 'PXAT', ARGV.lobby_expires_at)
    elseif ARGV.maker ~= '' then
      redis.call('HSET', KEYS.lobby, 'maker', ARGV.maker)
    end
  end
  if ARGV.lobby_is_listed == '1' then
    redis.call('ZADD', KEYS.public_lobbies, 0, ARGV.lobby_place)
  else
    redis.call('ZREM', KEYS.public_lobbies, ARGV.lobby_place)
  end
  redis.call('ZREMRANGEBYLEX', KEYS.public_lobbies, '-', '(' .. integer_text(now()))
  redis.pcall('PUBLISH', ARGV.lobby_channel, '')
end
