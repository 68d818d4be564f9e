-- Tests points along the leading edge, less than a tile apart, and snaps to the grid. It reports nothing.
local grid = require("grid")

local INSET = 1e-6

return function(flaw)
  local level

  local function to_cell(distance, tile)
    -- A cast to an integer rounds negative numbers up.
    if flaw == "cast_to_int" then return (math.modf(distance / tile)) end
    return math.floor(distance / tile)
  end

  local function tile_height()
    -- One tile size serves for both axes.
    return flaw == "one_tile_size" and level.tile_w or level.tile_h
  end

  local function col_at(px)
    return to_cell(px - level.origin_x, level.tile_w)
  end

  local function row_at(py)
    return to_cell(py - level.origin_y, tile_height())
  end

  local function points_along(from, length, tile)
    -- The end points lie on the very corners, where they pick up the floor and the walls beside the box.
    local inset = flaw == "no_inset" and 0 or INSET
    -- Two points are too few for an edge that is longer than a tile.
    local gaps = flaw == "corners_only" and 1 or math.floor(length / tile) + 1
    local points = {}
    for i = 0, gaps do
      points[#points + 1] = from + inset + (length - 2 * inset) * i / gaps
    end
    return points
  end

  local function walk(x, y, w, h, vx)
    local col = col_at(vx > 0 and x + vx + w or x + vx)
    for _, py in ipairs(points_along(y, h, tile_height())) do
      if level:solid(col, row_at(py)) then
        -- The step is refused, and the box is left where it was.
        if flaw == "refuses_step" then return x end
        local left = level.origin_x + col * level.tile_w
        return vx > 0 and left - w or left + level.tile_w
      end
    end
    return x + vx
  end

  local function fall(x, y, w, h, vy)
    local row = row_at(vy > 0 and y + vy + h or y + vy)
    local top = level.origin_y + row * tile_height()
    -- Nothing checks that the feet were above the platform.
    local lands = vy > 0 and (flaw == "platform_lifts" or y + h <= top + INSET)
    for _, px in ipairs(points_along(x, w, level.tile_w)) do
      local col = col_at(px)
      if level:solid(col, row) or (lands and level:one_way(col, row)) then
        return vy > 0 and top - h or top + tile_height()
      end
    end
    return y + vy
  end

  -- Points cannot see past one tile, so a long move is cut into pieces.
  local function pieces(move, tile)
    return math.ceil(math.abs(move) / (0.75 * tile))
  end

  return function(map, x, y, w, h, dx, dy)
    level = map
    local across, down = pieces(dx, map.tile_w), pieces(dy, map.tile_h)
    for _ = 1, across do x = walk(x, y, w, h, dx / across) end
    for _ = 1, down do y = fall(x, y, w, h, dy / down) end
    return x, grid.settle(map, y, h)
  end
end
