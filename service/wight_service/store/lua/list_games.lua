-- The summaries of the games in a span of the index, newest first. A member ends with its game's id.
local found = {}
for _, member in ipairs(redis.call('ZREVRANGEBYLEX', KEYS.listing, ARGV.highest, ARGV.lowest, 'LIMIT', 0, ARGV.limit)) do
  found[#found + 1] = redis.call('HGET', KEYS.summaries, string.sub(member, -32)) or nil
end
return found
