-- A solver with the flaw `stale-axis`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  local new_x = tiles.move_x(map, x, y, w, h, dx)
  -- y is tested where the box was, and not where it now is.
  local new_y = tiles.move_y(map, x, y, w, h, dy)
  return new_x, new_y
end
