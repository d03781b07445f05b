-- Whether this server has a key or, given a version, that entry of a log.
-- uses: log
if ARGV.version == '' then
  return redis.call('EXISTS', KEYS.subject)
end
return in_log(KEYS.subject, ARGV.version, ARGV.stamp)
