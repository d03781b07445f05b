-- Why the store is closed, if it is; whether this server has ever had replicas; and whether CONFIG GET is allowed.
-- uses: memory
if ARGV.has_replicas == '1' and redis.call('HEXISTS', KEYS.condition, 'replicated') == 0 then
  go_on_when_full(KEYS.condition)
  redis.call('HSET', KEYS.condition, 'replicated', 1)
end
local closed, replicated = unpack(redis.call('HMGET', KEYS.condition, 'closed', 'replicated'))
local is_known, is_allowed = pcall(redis.acl_check_cmd or error, 'CONFIG', 'GET', 'appendfsync')
return {closed or '', replicated or '', is_known and is_allowed and 1 or 0}
