-- A platformer's way with slopes: step on x by fractions of a pixel, lift the box where it is blocked, snap it down,
-- and then fall. It knows only whether a place is free.
local abs, floor, ceil, min, max = math.abs, math.floor, math.ceil, math.min, math.max
local SKIN, STRIDE = 1e-6, 0.5

-- By separating axes. `points` run clockwise.
local function overlaps(points, x, y, w, h)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for index, from in ipairs(points) do
    local to = points[index % #points + 1]
    local nx, ny = to[2] - from[2], from[1] - to[1]
    local gap = nx * (x + (nx < 0 and w or 0) - from[1]) + ny * (y + (ny < 0 and h or 0) - from[2])
    if gap > -SKIN * (abs(nx) + abs(ny)) then return false end
    left, top, right, bottom = min(left, from[1]), min(top, from[2]), max(right, from[1]), max(bottom, from[2])
  end
  return x < right - SKIN and x + w > left + SKIN and y < bottom - SKIN and y + h > top + SKIN
end

local function rises(points)
  for index, from in ipairs(points) do
    local to = points[index % #points + 1]
    if to[1] > from[1] and to[2] ~= from[2] then return true end
  end
  return false
end

return function(flaw)
  local function step(map, x, y, w, h, dx, dy)
    local pieces, reach = {}, abs(dx) + abs(dy) + 2
    for row = floor((y - reach - map.origin_y) / map.tile_h), floor((y + h + reach - map.origin_y) / map.tile_h) do
      for col = floor((x - reach - map.origin_x) / map.tile_w), floor((x + w + reach - map.origin_x) / map.tile_w) do
        for _, piece in ipairs(map:pieces(col, row)) do pieces[#pieces + 1] = piece.points end
      end
    end
    local function blocker(at_x, at_y, top)
      for _, points in ipairs(pieces) do
        if overlaps(points, at_x, at_y + (top or 0), w, h - (top or 0)) then return points end
      end
    end
    -- The share of a short move that is free.
    local function free_share(by_x, by_y, top)
      if not blocker(x + by_x, y + by_y, top) then return 1 end
      local good = 0
      for halving = 1, 30 do
        local tried = good + 2 ^ -halving
        if not blocker(x + by_x * tried, y + by_y * tried, top) then good = tried end
      end
      return max(0, good - 2 * SKIN / (abs(by_x) + abs(by_y)))
    end
    local function move_y(distance, top)
      local parts = ceil(abs(distance) / STRIDE)
      for _ = 1, parts do
        local share = free_share(0, distance / parts, top)
        y = y + distance / parts * share
        if share < 1 then return true end
      end
    end
    local function fall_to_ground(most)
      local from = y
      if not move_y(most) then y = from end
    end

    local stood, parts = dy >= 0 and blocker(x, y + 1e-3), ceil(abs(dx) / STRIDE)
    for _, points in ipairs(flaw == "walls_first" and stood and rises(stood) and pieces or {}) do
      if not rises(points) and overlaps(points, x + dx, y, w, h)
          and not overlaps(points, x + dx, y - abs(dx), w, h) then
        parts = 0
      end
    end
    local ignored = flaw == "no_headroom" and stood and h / 2 or 0
    for _ = 1, parts do
      local stride = dx / parts
      local share = free_share(stride, 0)
      x, stride = x + stride * share, stride * (1 - share)
      local wall = share < 1 and blocker(x + stride, y)
      if wall and flaw == "lifts_from_anywhere" and rises(wall) then
        x = x + stride
        while overlaps(wall, x, y, w, h) do y = y - STRIDE end
        move_y(STRIDE)
      elseif wall then
        if flaw == "no_lift" then break end
        local low = y
        move_y(-abs(stride) * 1.01 - 4 * SKIN, rises(wall) and ignored)
        share = free_share(stride, 0, rises(wall) and ignored)
        x = x + stride * share
        move_y(low - y, rises(wall) and ignored)
        if share < 1 then break end
      end
      if stood and flaw ~= "no_snap_down" then fall_to_ground(abs(dx) / parts * 1.01 + 1e-3) end
    end
    local landed = move_y(dy)
    if flaw == "snaps_while_rising" then fall_to_ground(2) end
    local ground = flaw == "pushes_along_normal" and landed and dy > 0 and blocker(x, y + 1e-3)
    local uphill = ground and (overlaps(ground, x + 1e-3, y, w, h) and 1 or overlaps(ground, x - 1e-3, y, w, h) and -1)
    if uphill then
      local aside = -uphill * dy / 2
      x = x + aside * free_share(aside, 0)
      fall_to_ground(dy)
    end
    return x, y
  end
  return {step = step, knows = {"shapes"}, habits = {one_way = false, step = 9, promises = {"hold", "stick"}}}
end
