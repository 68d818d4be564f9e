-- A solver with the flaw `touching`.
local tiles = require("tiles")

return tiles.solver(function(map, x, y, w, h)
  local first_col, _, first_row = tiles.cells(map, x, y, w, h)
  -- An edge that lies on a grid line is counted into the next cell.
  local last_col = math.floor((x + w - map.origin_x) / map.tile_w)
  local last_row = math.floor((y + h - map.origin_y) / map.tile_h)
  return tiles.find(map, first_col, last_col, first_row, last_row)
end)
