-- Has the webhooks of these followers tell of a late player, or of a proposal.
-- uses: rows memory clock notices
go_on_when_full(KEYS.notices)
for hooked in rows(ARGV.followers) do
  for _, webhook in ipairs(redis.call('ZRANGE', KEYS[tonumber(hooked)], 0, -1)) do
    set_notice(ARGV.game_id .. '/' .. webhook .. '/' .. ARGV.kind, ARGV.token, 0, ARGV.wait_ms)
  end
end
