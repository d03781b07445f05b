-- Adds one entry, if the log's head and the record are those that it was decided on, and flags the work to do.
-- uses: log memory flags
local log, game, folds, _, moves = unpack(KEYS)
local id, version, head_stamp, mark, stamp, parent, data, record, new_mark, needs_move, channel = unpack(ARGV)
local new_version = whole(version + 1)

if not unchanged(log, game, version, head_stamp, mark) then
  -- The client may have sent this very call twice.
  return in_log(log, new_version, stamp) and 'flagged' or 'overtaken'
end

go_on_when_full(game)
add_entry(log, new_version, stamp, parent, data)
if record ~= '' then
  redis.call('HSET', game, 'record', record, 'mark', new_mark)
end
if needs_move == '1' then
  raise_flag(moves, id)
end
redis.call('PUBLISH', channel, '')
return raise_flag(folds, id) and 'flagged' or 'added'
