-- Notes what a key made. False if it has made something already. With no request, no key was given.
local function claim_idempotency(key, made, request, seconds)
  return request == '' or redis.call('SET', key, made .. ' ' .. request, 'NX', 'EX', seconds)
end
