-- A solver with the flaw `error`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  -- The direction of a box that stands still is 0 / 0.
  local length = math.sqrt(dx * dx + dy * dy)
  dx, dy = dx / length * length, dy / length * length
  if dx ~= dx then return dx, dy end
  x = tiles.move_x(map, x, y, w, h, dx)
  return x, (tiles.move_y(map, x, y, w, h, dy))
end
