-- A solver with the flaw `no-snap`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  -- A move that would end in a wall is not made at all.
  if not tiles.wall_in(map, x + dx, y, w, h) then x = x + dx end
  if not tiles.wall_in(map, x, y + dy, w, h) then y = y + dy end
  return x, y
end
