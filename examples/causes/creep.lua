-- A solver with the flaw `creep`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  x = tiles.move_x(map, x, y, w, h, dx)
  local new_y, landed = tiles.move_y(map, x, y, w, h, dy)
  -- The push is half as much again as the depth, to be sure.
  if landed then new_y = new_y - (y + dy - new_y) / 2 end
  return x, new_y
end
