-- The game's collision code. It has the form of a `lua:` solver, so Tilescope can also run it.
-- The planted bug: each tile is resolved alone, by its least overlap.
local TILE = 16

local function each_wall(map, x, y, w, h, visit)
  for row = math.floor(y / TILE), math.ceil((y + h) / TILE) - 1 do
    for col = math.floor(x / TILE), math.ceil((x + w) / TILE) - 1 do
      if map:solid(col, row) then visit(col * TILE, row * TILE) end
    end
  end
end

local function by_least_overlap(map, x, y, w, h, dx, dy)
  x, y = x + dx, y + dy
  each_wall(map, x, y, w, h, function(left, top)
    local depth_x = math.min(x + w - left, left + TILE - x)
    local depth_y = math.min(y + h - top, top + TILE - y)
    if depth_x <= 0 or depth_y <= 0 then return end
    if depth_x < depth_y then
      x = x + w / 2 < left + TILE / 2 and left - w or left + TILE
    else
      y = y + h / 2 < top + TILE / 2 and top - h or top + TILE
    end
  end)
  return x, y
end

local function by_axis(map, x, y, w, h, dx, dy)
  x = x + dx
  each_wall(map, x, y, w, h, function(left) x = dx > 0 and left - w or left + TILE end)
  y = y + dy
  each_wall(map, x, y, w, h, function(_, top) y = dy > 0 and top - h or top + TILE end)
  return x, y
end

return os.getenv("MENDED") and by_axis or by_least_overlap
