-- Moves on both axes in substeps, and leaves each tile by the least push. A push counts only if it goes through an
-- open face that the box came in by. It reports `blocked`.
local grid = require("grid")

local MAX_STEP = 4

-- Tells whether a step takes the box out of a column or a row that it is in.
local function leaves_cells(map, box, vx, vy)
  local left, right = grid.columns(map, box.x, box.w)
  local head, feet = grid.rows(map, box.y, box.h)
  local new_left, new_right = grid.columns(map, box.x + vx, box.w)
  local new_head, new_feet = grid.rows(map, box.y + vy, box.h)
  return new_left > left or new_right < right or new_head > head or new_feet < feet
end

return function(flaw)
  local function least_push(map, box, old, col, row)
    local left, top = grid.left(map, col), grid.top(map, row)
    local right, bottom = left + map.tile_w, top + map.tile_h
    local pushes = {
      { side = "bottom", axis = "y", to = top - box.h, col = 0, row = -1 },
      { side = "top", axis = "y", to = bottom, col = 0, row = 1 },
      { side = "right", axis = "x", to = left - box.w, col = -1, row = 0 },
      { side = "left", axis = "x", to = right, col = 1, row = 0 },
    }
    local best, least = nil, math.huge
    for _, push in ipairs(pushes) do
      local outward = push.col + push.row
      local depth = (push.to - box[push.axis]) * outward
      if depth <= grid.SLOP then return nil end
      local open = flaw == "inner_faces" or not map:solid(col + push.col, row + push.row)
      -- The least push wins, wherever the box came from.
      local came_in = flaw == "any_face" or (old[push.axis] - push.to) * outward >= -grid.SLOP
      if open and came_in and depth < least then best, least = push, depth end
    end
    return best
  end

  -- A tile that lies diagonally from where the box was is left alone, unless `corners` is set.
  local function separate(map, box, old, hit, corners)
    local old_left, old_right = grid.columns(map, old.x, box.w)
    local old_head, old_feet = grid.rows(map, old.y, box.h)
    local first_col, last_col = grid.columns(map, box.x, box.w)
    local first_row, last_row = grid.rows(map, box.y, box.h)
    for row = first_row, last_row do
      for col = first_col, last_col do
        local facing = (col >= old_left and col <= old_right) or (row >= old_head and row <= old_feet)
        local push = (facing or corners) and map:solid(col, row) and least_push(map, box, old, col, row)
        if push then box[push.axis], hit[push.side] = push.to, true end
      end
    end
  end

  local function land_on_platform(map, box, old, x, hit)
    local _, old_row = grid.rows(map, old.y, box.h)
    local _, row = grid.rows(map, box.y, box.h)
    local first_col, last_col = grid.columns(map, x, box.w)
    if row > old_row and grid.any(map, map.one_way, first_col, last_col, row, row) then
      box.y, hit.bottom = grid.top(map, row) - box.h, true
    end
  end

  local function substep(map, box, vx, vy, hit)
    local old = { x = box.x, y = box.y }
    box.x, box.y = box.x + vx, box.y + vy
    -- What the box was facing goes first, since that may take it clear of the corners.
    land_on_platform(map, box, old, old.x, hit)
    -- Each tile is treated as if it stood alone, so a face inside a floor or a wall can push.
    if flaw ~= "inner_faces" then separate(map, box, old, hit, false) end
    separate(map, box, old, hit, true)
    land_on_platform(map, box, old, box.x, hit)
  end

  return function(map, x, y, w, h, dx, dy)
    local box, hit = { x = x, y = y, w = w, h = h }, {}
    local stride = math.min(MAX_STEP, w, h, map.tile_w, map.tile_h)
    local steps = math.ceil(math.max(math.abs(dx), math.abs(dy)) / stride)
    for _ = 1, steps do
      local vx, vy = dx / steps, dy / steps
      if leaves_cells(map, box, vx, vy) then
        -- A push could put the box back into a tile that it has just slid past, so this step takes one axis at a time.
        substep(map, box, vx, 0, hit)
        substep(map, box, 0, vy, hit)
      else
        substep(map, box, vx, vy, hit)
      end
    end
    -- The sides are named after the tile's face instead of the box's.
    if flaw == "sides_swapped" then hit.left, hit.right = hit.right, hit.left end
    return box.x, grid.settle(map, box.y, h), { blocked = grid.sides(hit) }
  end
end
