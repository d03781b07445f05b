-- A game's latest version, its stamp and the record version, in one string.
-- uses: log record
local version, stamp = head(KEYS.log)
local of_record = record_version()

return version and of_record and version .. ' ' .. stamp .. ' ' .. of_record
