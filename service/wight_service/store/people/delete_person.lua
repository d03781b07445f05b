-- Removes a person and their list of games.
redis.call('DEL', KEYS.person, KEYS.games_of_person)
