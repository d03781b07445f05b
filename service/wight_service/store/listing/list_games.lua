-- The summaries of a scope's games that have one of the facets, newest first. A member ends with its game's id.
-- A game is listed under its owner, so the scope '*' takes in every other. Some stored games are listed under both.
-- uses: rows

local function scope_after(bound)
  return string.match(redis.call('ZRANGEBYLEX', KEYS.listing, bound, '+', 'LIMIT', 0, 1)[1] or '', '^[^|]+')
end

local places, is_found = {}, {}
local scope = ARGV.scope == '*' and scope_after('-') or ARGV.scope
while scope do
  for facet in rows(ARGV.facets) do
    local prefix = scope .. '|' .. facet .. '|'
    local highest, lowest = '(' .. prefix .. ARGV.before, '[' .. prefix
    for _, member in ipairs(redis.call('ZREVRANGEBYLEX', KEYS.listing, highest, lowest, 'LIMIT', 0, ARGV.limit)) do
      local place = string.sub(member, #prefix + 1)
      if not is_found[place] then
        is_found[place], places[#places + 1] = true, place
      end
    end
  end
  scope = ARGV.scope == '*' and scope_after('(' .. scope .. '|~')
end
table.sort(places)

local found = {}
for at = #places, math.max(1, #places - ARGV.limit + 1), -1 do
  found[#found + 1] = redis.call('HGET', KEYS.summaries, string.sub(places[at], -32)) or nil
end
return found
