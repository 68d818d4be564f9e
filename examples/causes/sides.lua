-- A solver with the flaw `sides`.
local tiles = require("tiles")

return function(map, x, y, w, h, dx, dy)
  x = tiles.move_x(map, x, y, w, h, dx)
  local new_y, hit = tiles.move_y(map, x, y, w, h, dy)
  -- Any hit on y counts as ground, a ceiling too.
  return x, new_y, {grounded = hit}
end
