-- `facets` remembers a game's members of the index, so that they can be removed again. Needs `clock`.

-- Every member ends with the same time and id. For an archived game, `facets` has those once, after an equals sign.
local function members_of_game()
  local stored = redis.call('HGET', KEYS.facets, ARGV.game_id) or ''
  local ending, starts = string.match(stored, '^=(%S+) (.*)')
  return ending and (string.gsub(starts, '%S+', '%0' .. ending)) or stored
end

local function unlist_game()
  for member in string.gmatch(members_of_game(), '%S+') do
    redis.call('ZREM', KEYS.listing, member)
  end
  redis.call('HDEL', KEYS.summaries, ARGV.game_id)
  redis.call('HDEL', KEYS.facets, ARGV.game_id)
  redis.call('ZREM', KEYS.touched, ARGV.game_id)
  redis.call('ZREM', KEYS.resident, ARGV.game_id)
end

local function list_game(summary, members, touched_at)
  local before = members_of_game()
  if before ~= members then
    for member in string.gmatch(before, '%S+') do
      if not string.find(' ' .. members, ' ' .. member, 1, true) then
        redis.call('ZREM', KEYS.listing, member)
      end
    end
    redis.call('HSET', KEYS.facets, ARGV.game_id, members)
  end
  for member in string.gmatch(members, '%S+') do
    redis.call('ZADD', KEYS.listing, 0, member)
  end
  redis.call('HSET', KEYS.summaries, ARGV.game_id, summary)
  redis.call('ZADD', KEYS.touched, touched_at, ARGV.game_id)
  redis.call('ZADD', KEYS.resident, integer_text(now()), ARGV.game_id)
end

local function list_as_archived()
  local starts, ending = {}, nil
  for start, place in string.gmatch(members_of_game(), '(%S+|)(%x+)') do
    starts[#starts + 1], ending = start, place
  end
  if ending then
    redis.call('HSET', KEYS.facets, ARGV.game_id, '=' .. ending .. ' ' .. table.concat(starts, ' '))
  end
  redis.call('ZREM', KEYS.resident, ARGV.game_id)
end

local function list_as_resident()
  redis.call('HSET', KEYS.facets, ARGV.game_id, members_of_game())
  redis.call('ZADD', KEYS.resident, integer_text(now()), ARGV.game_id)
end
