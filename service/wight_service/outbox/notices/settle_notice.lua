-- Removes a notice, or makes it due again after a failure. One that has replaced it meanwhile stays as it is.
-- uses: memory clock outbox notices
if notice(ARGV.name) ~= ARGV.token then
  return
end
go_on_when_full(KEYS.notices)
if ARGV.retry_ms == '' then
  remove_work(KEYS.pending_notices, KEYS.notices, ARGV.name)
else
  set_notice(ARGV.name, ARGV.token, ARGV.failures, ARGV.retry_ms)
end
