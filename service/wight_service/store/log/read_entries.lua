-- Entries from a version on.
-- uses: stub
return stub() or redis.call('XRANGE', KEYS.log, ARGV.first, '+', 'COUNT', ARGV.count)
