-- Stores a game with its whole log. False if its idempotency key has made another.
-- uses: log flags listing idempotency
local log, game, folds, _, moves = unpack(KEYS)
local LISTING, idempotency, FIRST_ENTRY = 7, KEYS[11], 10
local id, request, seconds, record, mark, needs_move, summary, members, touched = unpack(ARGV, 1, FIRST_ENTRY - 1)

if redis.call('EXISTS', game) == 1 then
  return true -- ids are random, so this is the same call again
end
if not claim_idempotency(idempotency, id, request, seconds) then
  return false
end

redis.call('HSET', game, 'record', record, 'mark', mark)
for at = FIRST_ENTRY, #ARGV, 3 do
  add_entry(log, whole((at - FIRST_ENTRY) / 3), ARGV[at], ARGV[at + 1], ARGV[at + 2])
end
list_game(LISTING, id, summary, members, touched)
raise_flag(folds, id)
if needs_move == '1' then
  raise_flag(moves, id)
end
return true
