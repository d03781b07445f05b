-- Makes a write for WAIT to follow, and says whether this server has a key or, given a version, that entry of a log.
-- uses: log memory
go_on_when_full(KEYS.confirmed)
redis.call('HSET', KEYS.confirmed, 'last', '')
redis.call('DEL', KEYS.confirmed)
if ARGV.version == '' then
  return redis.call('EXISTS', KEYS.subject)
end
return in_log(KEYS.subject, ARGV.version, ARGV.stamp)
