-- Moves on one axis and pushes the box out of what it then overlaps, in short substeps. It reports `blocked`.
local ffi = require("ffi")
local grid = require("grid")

local MAX_STEP = 4

return function(flaw)
  -- Single precision is too coarse for the slop, so a box that was put flush may still overlap.
  local Body = ffi.typeof(flaw == "float_body" and "struct { float x, y; }" or "struct { double x, y; }")

  local function tiles_under(map, body, w, h)
    local first_col, last_col = grid.columns(map, body.x, w)
    local first_row, last_row = grid.rows(map, body.y, h)
    if flaw == "closed_range" then
      -- The far edges are taken to belong to the box.
      last_col = math.floor((body.x + w - map.origin_x) / map.tile_w)
      last_row = math.floor((body.y + h - map.origin_y) / map.tile_h)
    end
    local tiles = {}
    for row = first_row, last_row do
      for col = first_col, last_col do
        local solid = map:solid(col, row)
        if solid or map:one_way(col, row) then
          tiles[#tiles + 1] = { x = grid.left(map, col), y = grid.top(map, row), solid = solid }
        end
      end
    end
    return tiles
  end

  local function push_x(map, body, w, h, vx, hit)
    for _, tile in ipairs(tiles_under(map, body, w, h)) do
      if tile.solid and vx > 0 then
        body.x, hit.right = math.min(body.x, tile.x - w), true
      elseif tile.solid and vx < 0 then
        body.x, hit.left = math.max(body.x, tile.x + map.tile_w), true
      end
    end
  end

  local function push_y(map, body, w, h, vy, old_feet, hit)
    local feet = body.y + h
    for _, tile in ipairs(tiles_under(map, body, w, h)) do
      if vy > 0 and (tile.solid or old_feet <= tile.y + grid.SLOP) then
        hit.bottom = true
        if flaw == "pushes_add_up" then
          -- Every floor tile pushes by the whole depth, so the box bounces where it stands on two.
          body.y = body.y - (feet - tile.y)
        else
          body.y = math.min(body.y, tile.y - h)
        end
      elseif vy < 0 and tile.solid then
        hit.top = true
        if flaw == "ceiling_as_floor" then
          -- The line for floors was pasted here, so a jump into a tile ends on top of it.
          body.y = tile.y - h
        else
          body.y = math.max(body.y, tile.y + map.tile_h)
        end
      end
    end
  end

  return function(map, x, y, w, h, dx, dy)
    local longest = math.max(math.abs(dx), math.abs(dy))
    local steps = math.ceil(longest / MAX_STEP)
    -- The whole move is made at once.
    if flaw == "one_step" then steps = 1 end
    -- The count is rounded down, so a slow move gets no step at all.
    if flaw == "steps_rounded_down" then steps = math.floor(longest / MAX_STEP) end

    local body, hit = Body(x, y), {}
    for _ = 1, steps do
      body.x = body.x + dx / steps
      push_x(map, body, w, h, dx, hit)
      local old_feet = body.y + h
      body.y = body.y + dy / steps
      push_y(map, body, w, h, dy, old_feet, hit)
      -- The first hit ends the loop for both axes.
      if flaw == "break_on_hit" and next(hit) then break end
    end
    return body.x, grid.settle(map, body.y, h), { blocked = grid.sides(hit) }
  end
end
