-- `facets` remembers a game's members of the index, so that they can be removed again.

local function unlist_game()
  for member in string.gmatch(redis.call('HGET', KEYS.facets, ARGV.game_id) or '', '%S+') do
    redis.call('ZREM', KEYS.listing, member)
  end
  redis.call('HDEL', KEYS.summaries, ARGV.game_id)
  redis.call('HDEL', KEYS.facets, ARGV.game_id)
  redis.call('ZREM', KEYS.touched, ARGV.game_id)
end

local function list_game(summary, members, touched_at)
  unlist_game()
  for member in string.gmatch(members, '%S+') do
    redis.call('ZADD', KEYS.listing, 0, member)
  end
  redis.call('HSET', KEYS.summaries, ARGV.game_id, summary)
  redis.call('HSET', KEYS.facets, ARGV.game_id, members)
  redis.call('ZADD', KEYS.touched, touched_at, ARGV.game_id)
end
