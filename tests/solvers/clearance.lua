-- Measures the room ahead and moves by no more than that, on y and then on x. It reports `grounded`.
local grid = require("grid")

return function(flaw)
  local function is_wall(map, col, row)
    if flaw == "clamped_cells" then
      -- Clamping keeps the indices in range, and repeats the border's tiles outside the map.
      col = math.max(0, math.min(map.cols - 1, col))
      row = math.max(0, math.min(map.rows - 1, row))
    end
    return map:solid(col, row)
  end

  local function is_floor(map, col, row)
    return is_wall(map, col, row) or map:one_way(col, row)
  end

  local function room_vertically(map, x, y, w, h, wanted, down)
    local first_col, last_col = grid.columns(map, x, w)
    local head, feet = grid.rows(map, y, h)
    local test = down and is_floor or is_wall
    -- The test for floors serves for ceilings too.
    if flaw == "platform_ceiling" then test = is_floor end
    local row = down and feet + 1 or head - 1
    while true do
      local room = down and grid.top(map, row) - (y + h) or y - grid.top(map, row + 1)
      if room >= wanted then return wanted end
      if grid.any(map, test, first_col, last_col, row, row) then return math.max(room, 0) end
      row = row + (down and 1 or -1)
    end
  end

  local function room_sideways(map, x, y, w, h, wanted, right)
    local first_col, last_col = grid.columns(map, x, w)
    local head, feet = grid.rows(map, y, h)
    -- The rows are counted from the height, which is one too few when the box straddles a line.
    if flaw == "rows_from_height" then feet = head + math.ceil(h / map.tile_h) - 1 end
    local col = right and last_col + 1 or first_col - 1
    while true do
      local room = right and grid.left(map, col) - (x + w) or x - grid.left(map, col + 1)
      if room >= wanted then return wanted end
      if grid.any(map, is_wall, col, col, head, feet) then
        -- A pixel is kept free so that the box cannot stick in the wall.
        if flaw == "spare_pixel" then room = room - 1 end
        return math.max(room, 0)
      end
      col = col + (right and 1 or -1)
    end
  end

  return function(map, x, y, w, h, dx, dy)
    local fall = room_vertically(map, x, y, w, h, math.abs(dy), dy > 0)
    local new_y = grid.settle(map, dy > 0 and y + fall or y - fall, h)

    -- Walls are looked for at the height that the box had before it moved.
    local wall_y = flaw == "old_height" and y or new_y
    local run = room_sideways(map, x, wall_y, w, h, math.abs(dx), dx > 0)
    local new_x = dx > 0 and x + run or x - run

    -- The flag is set on landing, and stays set when the box then walks off the ledge.
    local floor_x = flaw == "grounded_too_early" and x or new_x
    return new_x, new_y, { grounded = grid.standing(map, floor_x, new_y, w, h) }
  end
end
