-- A solver with the flaw `gap`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  local new_x, hit = tiles.move_x(map, x, y, w, h, dx)
  -- Two pixels are added, to be sure that the box is out of the wall.
  x = hit and new_x - (dx > 0 and 2 or -2) or new_x
  return x, (tiles.move_y(map, x, y, w, h, dy))
end
