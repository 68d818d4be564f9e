-- A solver with the flaw `missed-tile`.
local tiles = require("tiles")

return tiles.solver(function(map, x, y, w, h)
  -- Only the cells at the top and at the bottom of the box are looked at.
  local first_col, last_col, first_row, last_row = tiles.cells(map, x, y, w, h)
  local left, top = tiles.find(map, first_col, last_col, first_row, first_row)
  if left then return left, top end
  return tiles.find(map, first_col, last_col, last_row, last_row)
end)
