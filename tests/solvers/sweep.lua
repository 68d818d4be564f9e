-- Finds the time of the first contact along the straight line, and slides on from there. It reports `blocked`.
local grid = require("grid")

local SLOP = grid.SLOP
local SIDE = { x = { [1] = "right", [-1] = "left" }, y = { [1] = "bottom", [-1] = "top" } }

local function sign(value)
  return value < 0 and -1 or 1
end

return function(flaw)
  -- Returns the times at which a moving interval starts and stops overlapping a fixed one.
  local function slab(from, size, speed, low, high)
    if speed == 0 then
      if from + size > low + SLOP and from < high - SLOP then return -math.huge, math.huge end
      return math.huge, -math.huge
    end
    local near, far = low - (from + size), high - from
    if speed < 0 then near, far = from - high, from + size - low end
    if near < 0 and near >= -SLOP then near = 0 end
    return near / math.abs(speed), (far - SLOP) / math.abs(speed)
  end

  local function contact(map, box, v, col, row)
    local solid = map:solid(col, row)
    if not solid and not map:one_way(col, row) then return nil end
    local left, top = grid.left(map, col), grid.top(map, row)
    local enter_x, leave_x = slab(box.x, box.w, v.x, left, left + map.tile_w)
    local enter_y, leave_y = slab(box.y, box.h, v.y, top, top + map.tile_h)
    local time = math.max(enter_x, enter_y)
    if time < 0 or time >= 1 or time >= math.min(leave_x, leave_y) then return nil end

    local open_x, open_y = not map:solid(col - sign(v.x), row), not map:solid(col, row - sign(v.y))
    -- Faces between two solid tiles count like any others.
    if flaw == "buried_faces" then open_x, open_y = true, true end
    -- An exact corner belongs to both faces, and may be met a few last bits early on either.
    local on_x = v.x ~= 0 and (time - enter_x) * math.abs(v.x) <= SLOP
    local on_y = v.y ~= 0 and (time - enter_y) * math.abs(v.y) <= SLOP
    if on_y and open_y and (solid or v.y > 0) then return time, "y", on_x end
    if on_x and open_x and solid then return time, "x", on_y end
    return nil
  end

  local function first_contact(map, box, v)
    local first_col, last_col = grid.columns(map, math.min(box.x, box.x + v.x), box.w + math.abs(v.x))
    local first_row, last_row = grid.rows(map, math.min(box.y, box.y + v.y), box.h + math.abs(v.y))
    if flaw == "tiles_at_target" then
      -- Only the tiles round the end of the move are swept against.
      first_col, last_col = grid.columns(map, box.x + v.x, box.w)
      first_row, last_row = grid.rows(map, box.y + v.y, box.h)
    end
    local best, best_axis, best_rank = 1, nil, math.huge
    for row = first_row - 1, last_row + 1 do
      for col = first_col - 1, last_col + 1 do
        local time, axis, corner = contact(map, box, v, col, row)
        if time then
          -- A face beats a corner that is met at the same time, unless all faces count alike.
          local rank = corner and flaw ~= "buried_faces" and time + 1e-9 or time
          if rank < best_rank then best, best_axis, best_rank = time, axis, rank end
        end
      end
    end
    return best, best_axis
  end

  return function(map, x, y, w, h, dx, dy)
    if flaw == "zero_length" then
      -- The move is split into a direction and a length, which divides by zero when the box stands still.
      local length = math.sqrt(dx * dx + dy * dy)
      dx, dy = dx / length * length, dy / length * length
    end
    local box, v, hit = { x = x, y = y, w = w, h = h }, { x = dx, y = dy }, {}
    for pass = 1, 3 do
      local time, axis = 1, nil
      -- The slide after the first contact is not swept.
      if pass == 1 or flaw ~= "unswept_slide" then time, axis = first_contact(map, box, v) end
      box.x, box.y = box.x + v.x * time, box.y + v.y * time
      if not axis then break end
      hit[SIDE[axis][sign(v[axis])]] = true
      -- The rest of the move is thrown away.
      if flaw == "no_slide" then break end
      v.x, v.y = v.x * (1 - time), v.y * (1 - time)
      v[axis] = 0
    end
    return box.x, grid.settle(map, box.y, h), { blocked = grid.sides(hit) }
  end
end
