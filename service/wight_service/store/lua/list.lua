-- The summaries of the games in a span of the index, newest first. A member ends with its game's id.
local index, summaries = unpack(KEYS)

local found = {}
for _, member in ipairs(redis.call('ZREVRANGEBYLEX', index, ARGV[1], ARGV[2], 'LIMIT', 0, ARGV[3])) do
  found[#found + 1] = redis.call('HGET', summaries, string.sub(member, -32)) or nil
end
return found
