-- Knows only whether a place is free, and halves a blocked step until it finds the contact. It reports `grounded`.
local grid = require("grid")

return function(flaw)
  -- Three halvings leave up to an eighth of the step.
  local halvings = flaw == "few_halvings" and 3 or 60

  -- Returns the cells that an interval overlaps, with no slop, so that the search ends flush.
  local function exact_cells(from, size, origin, tile)
    return math.floor((from - origin) / tile), math.ceil((from + size - origin) / tile) - 1
  end

  -- Returns how far a coordinate gets on its way to the goal, and whether it was stopped.
  local function advance(good, goal, is_free)
    if is_free(goal) then return goal, false end
    local start, bad = good, goal
    for _ = 1, halvings do
      local middle = (good + bad) / 2
      if is_free(middle) then good = middle else bad = middle end
    end
    if flaw == "backs_off" and math.abs(good - start) < grid.SLOP then
      -- A box that got nowhere is taken to be stuck, and is eased back.
      return start + (goal > start and -0.01 or 0.01), true
    end
    return good, true
  end

  local function travel(from, move, stride, is_free)
    -- A tiny speed is treated as none, to let friction settle.
    if flaw == "dead_zone" and math.abs(move) < 0.3 then return from end
    local count = math.ceil(math.abs(move) / stride)
    local at, stopped = from
    for i = 1, count do
      at, stopped = advance(at, from + move * i / count, is_free)
      if stopped then break end
    end
    return at
  end

  return function(map, x, y, w, h, dx, dy)
    local head, feet = grid.rows(map, y, h)
    x = travel(x, dx, map.tile_w, function(try_x)
      local first, last = exact_cells(try_x, w, map.origin_x, map.tile_w)
      return not grid.any(map, map.solid, first, last, head, feet)
    end)

    local left, right = grid.columns(map, x, w)
    y = travel(y, dy, map.tile_h, function(try_y)
      local first, last = exact_cells(try_y, h, map.origin_y, map.tile_h)
      if dy > 0 and grid.any(map, map.one_way, left, right, feet + 1, last) then return false end
      return not grid.any(map, map.solid, left, right, first, last)
    end)

    -- The position itself is rounded to keep the sprite sharp.
    if flaw == "rounds_position" then x, y = math.floor(x + 0.5), math.floor(y + 0.5) end
    return x, grid.settle(map, y, h), { grounded = grid.standing(map, x, y, w, h) }
  end
end
