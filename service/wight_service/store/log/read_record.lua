-- A game's record.
-- uses: stub
return stub() or redis.call('HGET', KEYS.game, 'record')
