"""Redis forbids a script to touch a key that it was not given, but few stores check. In tests, every script does."""

from dataclasses import replace
from hashlib import sha1

CHECKED_CALLS = """
local declared, keyless, all_keys = {}, {TIME = true, PUBLISH = true}, {DEL = true, UNLINK = true, EXISTS = true}
for _, key in ipairs(KEYS) do
  declared[key] = true
end
local function checked(call)
  return function(command, ...)
    for at = 1, keyless[command] and 0 or all_keys[command] and select('#', ...) or 1 do
      local key = select(at, ...)
      assert(declared[key], command .. ' touches the undeclared key ' .. tostring(key))
    end
    return call(command, ...)
  end
end
local redis = setmetatable({call = checked(redis.call), pcall = checked(redis.pcall)}, {__index = redis})
"""


def checking_keys(bind):
    def bind_checked(script, lua):
        source = bind(script, lua)
        text = CHECKED_CALLS + source.text
        return replace(source, text=text, sha=sha1(text.encode()).hexdigest())

    return bind_checked
