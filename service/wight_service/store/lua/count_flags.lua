-- For each pair of keys: how many flags are up, how many have had this many attempts, and the longest wait.
-- uses: flags
local counts = {}
for at = 1, #KEYS, 2 do
  local failing = 0
  for _, state in ipairs(redis.call('HVALS', KEYS[at + 1])) do
    if tonumber(string.match(state, '%d+')) >= tonumber(ARGV[1]) then
      failing = failing + 1
    end
  end
  local oldest = redis.call('ZRANGE', KEYS[at], 0, 0, 'WITHSCORES')[2]
  counts[#counts + 1] = {redis.call('ZCARD', KEYS[at]), failing, oldest and now() - oldest or 0}
end
return counts
