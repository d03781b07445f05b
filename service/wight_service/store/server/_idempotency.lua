-- Records the id that an Idempotency-Key made. False if the key has made something already.
local function claim_idempotency(made, seconds)
  local has_no_key = ARGV.request == ''
  return has_no_key or redis.call('SET', KEYS.idempotency, made .. ' ' .. ARGV.request, 'NX', 'EX', seconds)
end
