-- Casts parallel rays from the leading edge, and stops a skin short of the nearest hit. It needs the habit skin=0.1.
-- It reports `blocked`.
local grid = require("grid")

local SKIN = 0.1

local DIRECTIONS = {
  left = { x = -1, y = 0 },
  right = { x = 1, y = 0 },
  top = { x = 0, y = -1 },
  bottom = { x = 0, y = 1 },
}

-- Returns the distance from a point to the first face in a direction, or nil if there is none within the length.
local function raycast(map, px, py, direction, length)
  local col = math.floor((px - direction.x * grid.SLOP - map.origin_x) / map.tile_w)
  local row = math.floor((py - direction.y * grid.SLOP - map.origin_y) / map.tile_h)
  while true do
    col, row = col + direction.x, row + direction.y
    local face_x = grid.left(map, direction.x < 0 and col + 1 or col)
    local face_y = grid.top(map, direction.y < 0 and row + 1 or row)
    local distance = (face_x - px) * direction.x + (face_y - py) * direction.y
    if distance > length then return nil end
    if map:solid(col, row) or (direction.y > 0 and map:one_way(col, row)) then return distance end
  end
end

return function(flaw)
  local function ray_origins(map, box, direction)
    local sideways = direction.x ~= 0
    local edge, tile = sideways and box.h or box.w, sideways and map.tile_h or map.tile_w
    local gaps = math.floor(edge / tile) + 1
    -- The loop over the rays ends one early, so the last corner has none.
    local last = flaw == "last_ray_missing" and gaps - 1 or gaps
    local origins = {}
    for i = 0, last do
      local along = grid.SLOP + (edge - 2 * grid.SLOP) * i / gaps
      origins[#origins + 1] = {
        x = box.x + (sideways and math.max(direction.x, 0) * box.w or along),
        y = box.y + (sideways and along or math.max(direction.y, 0) * box.h),
      }
    end
    return origins
  end

  local function move(map, box, side, distance, blocked)
    local direction = DIRECTIONS[side]
    -- The margin under the feet was tuned for the art, and is far more than the skin.
    local skin = flaw == "hovers" and side == "bottom" and 0.75 or SKIN
    local nearest, hit = distance + skin, false
    for _, origin in ipairs(ray_origins(map, box, direction)) do
      local found = raycast(map, origin.x, origin.y, direction, nearest)
      if found then nearest, hit = found, true end
    end
    if hit then
      distance = math.max(nearest - skin, 0)
      blocked[#blocked + 1] = side
    elseif flaw == "skin_off_every_move" then
      -- The skin is taken off the move even when no ray hits.
      distance = math.max(distance - skin, 0)
    end
    box.x, box.y = box.x + direction.x * distance, box.y + direction.y * distance
  end

  return function(map, x, y, w, h, dx, dy)
    local box, blocked = { x = x, y = y, w = w, h = h }, {}
    if dx ~= 0 then move(map, box, dx > 0 and "right" or "left", math.abs(dx), blocked) end
    if dy ~= 0 then move(map, box, dy > 0 and "bottom" or "top", math.abs(dy), blocked) end
    return box.x, grid.settle(map, box.y, h), { blocked = blocked }
  end
end
