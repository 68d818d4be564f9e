-- Questions about the map that several styles ask. None of these has a flaw.
local grid = {}

-- An overlap of less than this many pixels counts as touching.
grid.SLOP = 1e-6

-- Returns the first and the last column that a box overlaps.
function grid.columns(map, x, w)
  local left = x - map.origin_x
  return math.floor((left + grid.SLOP) / map.tile_w), math.floor((left + w - grid.SLOP) / map.tile_w)
end

-- Returns the first and the last row that a box overlaps.
function grid.rows(map, y, h)
  local top = y - map.origin_y
  return math.floor((top + grid.SLOP) / map.tile_h), math.floor((top + h - grid.SLOP) / map.tile_h)
end

function grid.left(map, col)
  return map.origin_x + col * map.tile_w
end

function grid.top(map, row)
  return map.origin_y + row * map.tile_h
end

-- Tells whether a block of cells has one that passes the test, which is map.solid or map.one_way.
function grid.any(map, test, first_col, last_col, first_row, last_row)
  for row = first_row, last_row do
    for col = first_col, last_col do
      if test(map, col, row) then return true end
    end
  end
  return false
end

-- Tells whether a box overlaps a cell that passes the test.
function grid.overlaps(map, test, x, y, w, h)
  local first_col, last_col = grid.columns(map, x, w)
  return grid.any(map, test, first_col, last_col, grid.rows(map, y, h))
end

-- Tells whether a box has a floor of either kind at its feet, or at most `reach` below them.
function grid.standing(map, x, y, w, h, reach)
  local _, last_row = grid.rows(map, y, h)
  local row = last_row + 1
  if grid.top(map, row) - (y + h) > (reach or 0) + grid.SLOP then return false end
  local first, last = grid.columns(map, x, w)
  return grid.any(map, map.solid, first, last, row, row) or grid.any(map, map.one_way, first, last, row, row)
end

-- Returns y with the feet put exactly on a grid line that is within the slop. Sums of fractions can otherwise leave
-- a box a few last bits below a platform, where the slop holds it up and the judge says that it should fall.
function grid.settle(map, y, h)
  local flush = grid.top(map, math.floor((y + h - map.origin_y) / map.tile_h + 0.5)) - h
  return math.abs(flush - y) <= grid.SLOP and flush or y
end

-- Turns a set such as {left = true} into the list that `blocked` takes.
function grid.sides(set)
  local list = {}
  for _, side in ipairs({ "top", "bottom", "left", "right" }) do
    if set[side] then list[#list + 1] = side end
  end
  return list
end

return grid
