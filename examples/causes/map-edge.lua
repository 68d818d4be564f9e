-- A solver with the flaw `map-edge`.
local tiles = require("tiles")

return tiles.solver(function(map, x, y, w, h)
  -- The cells are one long list, so a column past the edge is the first of the next row.
  local first_col, last_col, first_row, last_row = tiles.cells(map, x, y, w, h)
  return tiles.find(map, first_col, last_col, first_row, last_row, function(_, col, row)
    local index = row * map.cols + col
    return map:solid(index % map.cols, math.floor(index / map.cols))
  end)
end)
