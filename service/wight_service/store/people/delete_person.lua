-- Removes a person and their list of games, and frees their external id.
redis.call('DEL', KEYS.person, KEYS.games_of_person)
if redis.call('GET', KEYS.external) == ARGV.person_id then
  redis.call('DEL', KEYS.external)
end
