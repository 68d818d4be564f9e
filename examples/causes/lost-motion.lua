-- A solver with the flaw `lost-motion`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  -- The count of substeps is rounded down, and what is left of the move is dropped.
  local length = math.max(math.abs(dx), math.abs(dy))
  for _ = 1, math.floor(length / 8) do
    x = tiles.move_x(map, x, y, w, h, dx / length * 8)
    y = tiles.move_y(map, x, y, w, h, dy / length * 8)
  end
  return x, y
end
