-- Moves an open job on. The first answer stands, and the job of a deleted game stays as it is.
-- uses: memory flags job
local _, new_status, answer, lifetime, channel = unpack(ARGV)

if (status ~= 'queued' and status ~= 'running') or not redis.call('ZSCORE', jobs, id) then
  lower_flag(flags, attempts, id)
  return
end

go_on_when_full(job)
set_status(new_status, answer, lifetime)
redis.call('PUBLISH', channel, '')
