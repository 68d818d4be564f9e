-- An area is {left, top, right, bottom}.
local function path_touches(solid, area)
  return solid.x + math.min(solid.dx, 0) <= area[3] and solid.x + solid.w + math.max(solid.dx, 0) >= area[1] and
    solid.y + math.min(solid.dy, 0) <= area[4] and solid.y + solid.h + math.max(solid.dy, 0) >= area[2]
end

-- The little that can be told near shapes and solids without Tilescope's library. Far from them, it returns nil.
local function judge_world(step, result)
  local S, R, size, min, max = step.at, result.at, result.size, math.min, math.max
  if not (math.abs(R[1]) < math.huge and math.abs(R[2]) < math.huge) then return "invalid" end
  if step.wanted_size and not knows.sizes then return "unjudged" end

  local function each_cell(area, visit)
    local function cell(a, p) return math.floor((p - origin[a]) / tile[a]) end
    -- Outside the map, one ring of cells stands for all.
    for row = max(cell(2, area[2]), -1), min(cell(2, area[4]), map.rows) do
      for col = max(cell(1, area[1]), -1), min(cell(1, area[3]), map.cols) do visit(col, row) end
    end
  end
  local function is_sloped(piece)
    for index, point in ipairs(piece.points) do
      local after = piece.points[index % #piece.points + 1]
      if point[1] ~= after[1] and point[2] ~= after[2] then return true end
    end
    return false
  end

  local covered = {}
  for a = 1, 2 do
    local T = S[a] + step.move[a]
    covered[a], covered[a + 2] = min(S[a], T, R[a]) - 2 * tolerance, max(S[a], T, R[a]) + size[a] + 2 * tolerance
  end
  local is_near, is_unknown = step.wanted_size or result.crushed, false
  for _, solid in ipairs(step.solids) do
    if path_touches(solid, covered) then is_near, is_unknown = true, is_unknown or not knows.solids end
  end
  each_cell(covered, function(col, row)
    local shape = shape_at(col, row)
    is_near, is_unknown = is_near or shape, is_unknown or not shape and symbol(col, row) == "?"
    for _, piece in ipairs(shape and shape.pieces or {}) do
      is_unknown = is_unknown or not (knows.shapes or knows.rectangles and not is_sloped(piece))
    end
  end)
  if not is_near then return nil end
  if is_unknown then return "unjudged" end

  -- A foot sensor lets the box's corners sink into a slope, and whole numbers let all of it sink by up to a pixel.
  local habits = type(declared.habits) == "table" and declared.habits or {}
  local sunk = habits.numbers == "whole" and max(tolerance, 1) or tolerance
  local width = min(size[1], max(habits.foot or math.huge, tolerance / 256))
  local inset = {(size[1] - width) / 2 + min(sunk, width / 4), min(sunk, size[2] / 4)}
  local body = {R[1] + inset[1], R[2] + inset[2], R[1] + size[1] - inset[1], R[2] + size[2] - inset[2]}
  local function overlaps(x, y, w, h) return x < body[3] and x + w > body[1] and y < body[4] and y + h > body[2] end
  local function holds(piece)
    for index, point in ipairs(piece.points) do
      local after = piece.points[index % #piece.points + 1]
      local nx, ny = after[2] - point[2], point[1] - after[1]
      local depth = nx * (point[1] - body[nx < 0 and 3 or 1]) + ny * (point[2] - body[ny < 0 and 4 or 2])
      if depth <= 0 and (nx ~= 0 or ny ~= 0) then return false end
    end
    return not piece.one_way and overlaps(piece.x, piece.y, piece.w, piece.h)
  end
  local is_embedded = false
  each_cell(body, function(col, row)
    for _, piece in ipairs(whole_map:pieces(col, row)) do is_embedded = is_embedded or holds(piece) end
  end)
  for _, solid in ipairs(step.solids) do
    is_embedded = is_embedded or not solid.one_way and overlaps(solid.x + solid.dx, solid.y + solid.dy, solid.w, solid.h)
  end
  return is_embedded and not result.crushed and "embedded" or "judged in part"
end
