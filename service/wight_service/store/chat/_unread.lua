-- Who has yet to read a game's chat. `unread` holds the id of its latest message, and then READER:ID for each person
-- who has read only as far as that id. It stays in Redis when the game is archived, so that a list needs no archive.

local function read_marks()
  local stored, marks = redis.call('HGET', KEYS.unread, ARGV.game_id) or '0', {}
  for reader, id in string.gmatch(stored, ' (%x+):(%d+)') do
    marks[reader] = id
  end
  return string.match(stored, '^%d+'), marks
end

local function write_marks(latest, marks)
  local items = {}
  for reader, id in pairs(marks) do
    items[#items + 1] = reader .. ':' .. id
  end
  table.sort(items)
  if #items > 0 then
    redis.call('HSET', KEYS.unread, ARGV.game_id, latest .. ' ' .. table.concat(items, ' '))
  else
    redis.call('HDEL', KEYS.unread, ARGV.game_id)
  end
end
