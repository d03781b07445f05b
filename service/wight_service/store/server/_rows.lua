-- Iterates over an argument that is a list of tuples in Python. The argument is the position of the list's length,
-- which is followed by the width of a row and then by the values.
local function rows(start)
  start = tonumber(start)
  local left, width, at = tonumber(ARGV[start]), tonumber(ARGV[start + 1]), start + 2
  return function()
    if left > 0 then
      left, at = left - 1, at + width
      return unpack(ARGV, at - width, at - 1)
    end
  end
end
