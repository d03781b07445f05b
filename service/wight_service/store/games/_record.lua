-- A game's hash holds its record, and in the field `mark` the record version. Needs `log`.

local function record_version()
  return redis.call('HGET', KEYS.game, 'mark')
end

local function set_record(record, version)
  redis.call('HSET', KEYS.game, 'record', record, 'mark', version)
end

-- Whether the log ends with this entry and the record is of this version. False for a deleted game.
local function is_current(version, stamp, expected_record_version)
  local last_version, last_stamp = head(KEYS.log)
  return last_version == version and last_stamp == stamp and record_version() == expected_record_version
end
