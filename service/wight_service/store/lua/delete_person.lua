-- Removes a person, and all that is kept under their id.
redis.call('DEL', KEYS.person, KEYS.games_of_person, KEYS.lobbies_of_person)
