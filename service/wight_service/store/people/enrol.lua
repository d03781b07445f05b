-- Adds games to a person's list. False if the person is gone.
-- uses: rows memory
if redis.call('EXISTS', KEYS.person) == 0 then
  return false
end
for member in rows(ARGV.members) do
  if not redis.call('ZSCORE', KEYS.games_of_person, member) then
    go_on_when_full(KEYS.person)
    redis.call('ZADD', KEYS.games_of_person, 0, member)
  end
end
return true
