-- Writes what follows from the first `length` rated games, and then counts `new_game` if there is one.
-- False, with nothing written, if another game has been counted since. A game is never counted twice.
-- uses: rows memory
if ARGV.new_game ~= '' and redis.call('HEXISTS', KEYS.rated_games, ARGV.new_game) == 1 then
  return true
end
if redis.call('LLEN', KEYS.rated_order) ~= tonumber(ARGV.length) then
  return false
end

go_on_when_full(KEYS.ratings)
for game_id, game in rows(ARGV.games) do
  redis.call('HSET', KEYS.rated_games, game_id, game)
end
if ARGV.new_game ~= '' then
  redis.call('RPUSH', KEYS.rated_order, ARGV.new_game)
end
for id, rating, score in rows(ARGV.ratings) do
  redis.call('HSET', KEYS.ratings, id, rating)
  redis.call('ZADD', KEYS.ladder, score, id)
end
for position, place in rows(ARGV.places) do
  redis.call('ZADD', KEYS[tonumber(position)], 0, place)
end
return true
