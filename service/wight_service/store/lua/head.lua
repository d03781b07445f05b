-- "version stamp mark" of a game as it stands.
-- uses: log
local version, stamp = head(KEYS[1])
local mark = redis.call('HGET', KEYS[2], 'mark')

return version and mark and version .. ' ' .. stamp .. ' ' .. mark
