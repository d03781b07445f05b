-- A game's latest version, its stamp and the record version, in one string.
-- uses: log record stub
local version, stamp = head(KEYS.log)
if not version then
  return stub()
end
local of_record = record_version()

return of_record and version .. ' ' .. stamp .. ' ' .. of_record
