-- Telling a game's followers of a change. Their keys are in the game's partition, and exist only while they have a feed
-- or a webhook. Needs `rows`, `clock` and `notices`.

-- A feed is a sorted set. Each change is scored by its time, or by one more than the latest score if that is later.
local function add_to_feed(feed, channel, change)
  local latest = redis.call('ZRANGE', feed, -1, -1, 'WITHSCORES')[2]
  if latest then
    local place = integer_text(math.max(now(), latest + 1))
    redis.call('ZADD', feed, place, place .. ' ' .. change)
    redis.call('ZREMRANGEBYRANK', feed, 0, -2 - ARGV.feed_changes)
    redis.pcall('PUBLISH', channel, '')
  end
end

-- `token` tells this change from all others. If it is `unsure`, every webhook looks at the game.
local function tell_followers(change, token, unsure, kind)
  for channel, feed, hooked, is_new in rows(ARGV.followers) do
    add_to_feed(KEYS[tonumber(feed)], channel, change)
    if is_new == '1' or unsure then
      for _, webhook in ipairs(redis.call('ZRANGE', KEYS[tonumber(hooked)], 0, -1)) do
        set_notice(ARGV.game_id .. '/' .. webhook .. '/' .. (kind or 'state'), token, 0, ARGV.notice_delay_ms)
      end
    end
  end
end
