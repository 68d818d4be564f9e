-- A solver with the flaw `rounding`.
local tiles = require("tiles")

return tiles.solver(function(map, x, y, w, h)
  -- There is no epsilon, so a box that was put flush may be inside by the last bit of a double.
  local left, top = (x - map.origin_x) / map.tile_w, (y - map.origin_y) / map.tile_h
  return tiles.find(map, math.floor(left), math.ceil(left + w / map.tile_w) - 1,
    math.floor(top), math.ceil(top + h / map.tile_h) - 1)
end)
