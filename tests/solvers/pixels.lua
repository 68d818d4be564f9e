-- Steps one whole pixel at a time and carries the fractions in `state`. It needs the habit numbers=whole.
-- It reports `tried` and `grounded`.
local grid = require("grid")

return function(flaw)
  local function take_pixels(state, key, amount)
    local total = (state[key] or 0) + amount
    local whole = math.floor(total + 0.5)
    -- The fraction is never stored, so a slow box does not move.
    if flaw ~= "no_remainder" then state[key] = total - whole end
    return whole
  end

  local function wall_at(map, x, y, w, h)
    return grid.overlaps(map, map.solid, x, y, w, h)
  end

  local function move_x(map, x, y, w, h, pixels)
    -- A shortcut skips the stepping when the end of the move is free.
    if flaw == "free_end_shortcut" and not wall_at(map, x + pixels, y, w, h) then return x + pixels end
    local sign = pixels < 0 and -1 or 1
    -- The loop counts from zero, and takes a step too many.
    local first = flaw == "extra_step" and pixels ~= 0 and 0 or 1
    for _ = first, math.abs(pixels) do
      if wall_at(map, x + sign, y, w, h) then return x, true end
      x = x + sign
    end
    return x
  end

  local function move_y(map, x, y, w, h, pixels)
    local sign = pixels < 0 and -1 or 1
    for _ = 1, math.abs(pixels) do
      local on_platform = grid.standing(map, x, y, w, h)
      -- Any overlap with a platform holds the box up, even when it is halfway through.
      if flaw == "hangs_in_platform" then on_platform = grid.overlaps(map, map.one_way, x, y + 1, w, h) end
      if wall_at(map, x, y + sign, w, h) or (sign > 0 and on_platform) then return y, true end
      y = y + sign
    end
    return y
  end

  return function(map, x, y, w, h, dx, dy, state)
    local across, down = take_pixels(state, "rest_x", dx), take_pixels(state, "rest_y", dy)
    local hit_x, hit_y
    x, hit_x = move_x(map, x, y, w, h, across)
    y, hit_y = move_y(map, x, y, w, h, down)
    if hit_x then state.rest_x = 0 end
    if hit_y then state.rest_y = 0 end

    local grounded = grid.standing(map, x, y, w, h)
    -- The flag needs a step into the floor, so it flickers while gravity is under a pixel a frame.
    if flaw == "grounded_on_hit" then grounded = hit_y == true and down > 0 end
    return x, y, { tried = { across, down }, grounded = grounded }
  end
end
