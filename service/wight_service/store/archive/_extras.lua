-- A game's further keys by name, each a hash or a list. A key that is named here goes into the archive and into
-- backups, comes back from them, and is deleted with its game: see docs/internals/storage.md. Needs `rows`.
local EXTRAS = {messages = KEYS.messages}

-- Four values for each item: the key's name, its type, the field if it is a hash, and the value.
local function copy_extras()
  local names, copy = {}, {}
  for name in pairs(EXTRAS) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local is_hash = redis.call('TYPE', EXTRAS[name]).ok == 'hash'
    local items = is_hash and redis.call('HGETALL', EXTRAS[name]) or redis.call('LRANGE', EXTRAS[name], 0, -1)
    local step = is_hash and 2 or 1
    for at = step, #items, step do
      for _, part in ipairs({name, is_hash and 'hash' or 'list', is_hash and items[at - 1] or '', items[at]}) do
        copy[#copy + 1] = part
      end
    end
  end
  return copy
end

local function extras_are(expected)
  local copy, at = copy_extras(), 0
  for name, _, field, value in rows(expected) do
    if copy[at + 1] ~= name or copy[at + 3] ~= field or copy[at + 4] ~= value then
      return false
    end
    at = at + 4
  end
  return at == #copy
end

-- False if a later release made the copy, with a key that this one would lose.
local function knows_extras(copy)
  for name in rows(copy) do
    if not EXTRAS[name] then
      return false
    end
  end
  return true
end

local function put_extras(copy)
  for name, kind, field, value in rows(copy) do
    if kind == 'hash' then
      redis.call('HSET', EXTRAS[name], field, value)
    else
      redis.call('RPUSH', EXTRAS[name], value)
    end
  end
end

local function delete_extras()
  for _, key in pairs(EXTRAS) do
    redis.call('DEL', key)
  end
end
