-- A solver with the flaw `sticky`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  -- One test serves both axes, so a hit on either ends the whole move.
  local new_y, landed = tiles.move_y(map, x, y, w, h, dy)
  if landed then return x, new_y end
  return tiles.move_x(map, x, new_y, w, h, dx), new_y
end
