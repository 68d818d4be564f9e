-- A solver with the flaw `one-way`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  x = tiles.move_x(map, x, y, w, h, dx)
  local first_col, last_col, _, feet = tiles.cells(map, x, y + dy, w, h)
  local _, top = tiles.find(map, first_col, last_col, feet, feet, map.one_way)
  -- Any fall with the feet in the tile counts, wherever they began.
  if top and dy > 0 then return x, top - h end
  return x, (tiles.move_y(map, x, y, w, h, dy))
end
