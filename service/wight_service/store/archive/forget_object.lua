-- Notes that an unused object was removed. One whose upload may yet arrive is removed once more, after that.
-- uses: memory clock unused
go_on_when_full(KEYS.unused_of_game)
local deadline = uploads_until(ARGV.name) or 0
if deadline > now() then
  add_unused(ARGV.name, deadline, deadline)
else
  drop_unused(ARGV.name)
end
