-- Does nothing to a game in Redis, so as a write it only brings an archived one back.
-- uses: stub
return stub()
