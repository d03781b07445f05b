-- Notes that a person has read a game's chat as far as an id. It never goes back.
-- uses: memory unread
local latest, marks = read_marks()
if marks[ARGV.reader] and tonumber(ARGV.id) > tonumber(marks[ARGV.reader]) then
  go_on_when_full(KEYS.unread)
  marks[ARGV.reader] = tonumber(ARGV.id) < tonumber(latest) and ARGV.id or nil
  write_marks(latest, marks)
end
