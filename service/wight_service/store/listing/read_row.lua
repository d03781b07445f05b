-- A game's summary, if the game is still as it was read and no fold is due. Otherwise false.
-- uses: log record stub
local _, version, stamp, of_record = archived_as()
local is_archived_so = version == ARGV.version and stamp == ARGV.stamp and of_record == ARGV.record_version

if not is_archived_so and not is_current(ARGV.version, ARGV.stamp, ARGV.record_version) then
  return false
end
if redis.call('ZSCORE', KEYS.pending_folds, ARGV.game_id) then
  return false
end
return {redis.call('HGET', KEYS.summaries, ARGV.game_id) or ''}
