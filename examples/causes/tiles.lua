-- The sound parts that the flawed solvers here are built from, so that each file holds only its mistake.
local EPSILON = 1e-7 -- Edges closer than this, in tiles, are touching.
local tiles = {}

-- The first and last column, and the first and last row, that a box overlaps.
function tiles.cells(map, x, y, w, h)
  local left, top = (x - map.origin_x) / map.tile_w, (y - map.origin_y) / map.tile_h
  return math.floor(left + EPSILON), math.ceil(left + w / map.tile_w - EPSILON) - 1,
    math.floor(top + EPSILON), math.ceil(top + h / map.tile_h - EPSILON) - 1
end

-- The top-left corner of the first tile in those cells for which `is_there` holds; by default, of a wall.
function tiles.find(map, first_col, last_col, first_row, last_row, is_there)
  for row = first_row, last_row do
    for col = first_col, last_col do
      if (is_there or map.solid)(map, col, row) then
        return map.origin_x + col * map.tile_w, map.origin_y + row * map.tile_h
      end
    end
  end
end

function tiles.wall_in(map, x, y, w, h)
  local first_col, last_col, first_row, last_row = tiles.cells(map, x, y, w, h)
  return tiles.find(map, first_col, last_col, first_row, last_row)
end

-- These two move the box on one axis, and put it flush with a wall that it then overlaps. They return the
-- position, and whether there was a wall. `wall_in` may replace the search for one.
function tiles.move_x(map, x, y, w, h, dx, wall_in)
  local left = dx ~= 0 and (wall_in or tiles.wall_in)(map, x + dx, y, w, h)
  if not left then return x + dx, false end
  return dx > 0 and left - w or left + map.tile_w, true
end

function tiles.move_y(map, x, y, w, h, dy, wall_in)
  local _, top = (wall_in or tiles.wall_in)(map, x, y + dy, w, h)
  if dy == 0 or not top then return y + dy, false end
  return dy > 0 and top - h or top + map.tile_h, true
end

-- A whole solver, x and then y, that finds walls with `wall_in`.
function tiles.solver(wall_in)
  return function(map, x, y, w, h, dx, dy)
    x = tiles.move_x(map, x, y, w, h, dx, wall_in)
    return x, (tiles.move_y(map, x, y, w, h, dy, wall_in))
  end
end

return tiles
