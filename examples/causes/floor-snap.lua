-- A solver with the flaw `floor-snap`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  x = tiles.move_x(map, x, y, w, h, dx)
  y = tiles.move_y(map, x, y, w, h, dy)
  -- The floor is looked for whichever way the box went.
  local snapped, has_floor = tiles.move_y(map, x, y, w, h, 8)
  return x, has_floor and snapped or y
end
