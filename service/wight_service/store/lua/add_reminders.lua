-- Has the webhooks of these followers send a reminder.
-- uses: rows memory clock notices
go_on_when_full(KEYS.notices)
for follower in rows(ARGV.followers) do
  for _, webhook in ipairs(redis.call('ZRANGE', KEYS.hooked_by .. follower, 0, -1)) do
    local name = ARGV.game_id .. '/' .. webhook .. '/reminder'
    if notice(name) ~= ARGV.token then
      set_notice(name, ARGV.token, 0, 0)
    end
  end
end
