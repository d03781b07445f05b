-- `at` is the place in KEYS of the listing's four: index, summaries, facets, touched.

local function unlist_game(at, id)
  for member in string.gmatch(redis.call('HGET', KEYS[at + 2], id) or '', '%S+') do
    redis.call('ZREM', KEYS[at], member)
  end
  redis.call('HDEL', KEYS[at + 1], id)
  redis.call('HDEL', KEYS[at + 2], id)
  redis.call('ZREM', KEYS[at + 3], id)
end

local function list_game(at, id, summary, members, touched)
  unlist_game(at, id)
  for member in string.gmatch(members, '%S+') do
    redis.call('ZADD', KEYS[at], 0, member)
  end
  redis.call('HSET', KEYS[at + 1], id, summary)
  redis.call('HSET', KEYS[at + 2], id, members)
  redis.call('ZADD', KEYS[at + 3], touched, id)
end
