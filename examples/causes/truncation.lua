-- A solver with the flaw `truncation`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  -- The position is stored as a whole number.
  dx, dy = math.floor(x + dx) - x, math.floor(y + dy) - y
  x = tiles.move_x(map, x, y, w, h, dx)
  return x, (tiles.move_y(map, x, y, w, h, dy))
end
