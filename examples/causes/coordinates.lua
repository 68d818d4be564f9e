-- A solver with the flaw `coordinates`.
local tiles = require("tiles")

return tiles.solver(function(map, x, y, w, h)
  -- The map's origin is left out.
  local left, top = tiles.wall_in(map, x + map.origin_x, y + map.origin_y, w, h)
  if left then return left - map.origin_x, top - map.origin_y end
end)
