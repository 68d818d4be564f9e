-- A solver that walks slopes, rides platforms and crouches. slopes.c and slopes.py do the same.
--
-- Each piece and solid becomes an obstacle: the positions at which the box would overlap it. The box is then a point,
-- which moves on x and then on y. Pairs are {x, y}, so that one function serves both axes.
local abs, floor, min, max, huge = math.abs, math.floor, math.min, math.max, math.huge
local X, Y = 1, 2
local EPSILON = 1e-5 -- In pixels. A box that is no deeper than this in an obstacle only touches it.
local WALK = 1 + 1 / 64 -- The steepest gradient that is walked. Points are rounded, so it is a little over 1.
local MOST_CONTACTS = 256

local function dot(a, b) return a[X] * b[X] + a[Y] * b[Y] end
local function along(axis, distance) return axis == X and {distance, 0} or {0, distance} end
local function is_steep(normal) return abs(normal[X]) > WALK * abs(normal[Y]) end
local function is_walkable(normal) return normal[Y] < 0 and not is_steep(normal) end

-- `points` run clockwise. A position p is behind a face if dot(face.normal, p) < face.offset.
local function obstacle_of(points, one_way, size)
  local obstacle = {faces = {}, one_way = one_way, low = {huge, huge}, high = {-huge, -huge}}
  local function add_face(normal, offset, foot)
    obstacle.faces[#obstacle.faces + 1] = {normal = normal, offset = offset, foot = foot}
  end
  for index, point in ipairs(points) do
    local before, after = points[(index - 2) % #points + 1], points[index % #points + 1]
    for axis = X, Y do
      obstacle.low[axis] = min(obstacle.low[axis], point[axis] - size[axis])
      obstacle.high[axis] = max(obstacle.high[axis], point[axis])
    end
    if point[Y] < min(before[Y], after[Y]) then obstacle.tip = point end
    local edge = {after[X] - point[X], after[Y] - point[Y]}
    if edge[X] ~= 0 and edge[Y] ~= 0 then
      local length = math.sqrt(dot(edge, edge))
      local normal = {edge[Y] / length, -edge[X] / length}
      local corner = {normal[X] < 0 and size[X] or 0, normal[Y] < 0 and size[Y] or 0} -- Of the box, which touches it.
      add_face(normal, dot(normal, point) - dot(normal, corner), edge[X] > 0 and (edge[Y] > 0 and after or point))
    end
  end
  for axis = X, Y do
    add_face(along(axis, -1), -obstacle.low[axis])
    add_face(along(axis, 1), obstacle.high[axis])
  end
  return obstacle
end

local function obstacle_of_solid(solid, size)
  local left, top, right, bottom = solid.at[X], solid.at[Y], solid.at[X] + solid.w, solid.at[Y] + solid.h
  return obstacle_of({{left, top}, {right, top}, {right, bottom}, {left, bottom}}, solid.one_way, size)
end

-- The obstacles of the map within `reach` of the box, and those of `solids`.
local function gather(world, box, reach, solids)
  local map, obstacles = world.map, {}
  local function cells(axis, origin, tile)
    return floor((box.at[axis] - reach - origin) / tile), floor((box.at[axis] + box.size[axis] + reach - origin) / tile)
  end
  local first_col, last_col = cells(X, map.origin_x, map.tile_w)
  local first_row, last_row = cells(Y, map.origin_y, map.tile_h)
  for row = first_row, last_row do
    for col = first_col, last_col do
      for _, piece in ipairs(map:pieces(col, row)) do
        if not (piece.one_way and world.drop) then
          obstacles[#obstacles + 1] = obstacle_of(piece.points, piece.one_way, box.size)
        end
      end
    end
  end
  for _, solid in ipairs(solids) do obstacles[#obstacles + 1] = obstacle_of_solid(solid, box.size) end
  return obstacles
end

-- Where a move enters an obstacle, by Cyrus and Beck's clipping. The faces are taken EPSILON farther in, so a seam
-- stops nothing, and at a corner the face that is met more gently wins.
local function entry(obstacle, at, move)
  local enter, leave, met, gap = -huge, huge, nil, nil
  for _, face in ipairs(obstacle.faces) do
    local distance, speed = dot(face.normal, at) - face.offset, dot(face.normal, move)
    local time = (distance + EPSILON) / -speed
    if speed == 0 and distance > -EPSILON then return nil end
    if speed < 0 and time > enter then enter, met, gap = time, face, distance end
    if speed > 0 then leave = min(leave, time) end
  end
  if not met or enter >= min(leave, 1) or leave <= 0 or gap < -2 * EPSILON then return nil end
  if obstacle.one_way and met.normal[Y] >= 0 then return nil end
  return {order = enter, time = max(gap, 0) / -dot(met.normal, move), normal = met.normal, obstacle = obstacle}
end

-- The tip of a one-way slope is no ledge if the ramp goes on from there.
local function is_within_ramp(obstacles, hit)
  local tip = hit.obstacle.one_way and hit.normal[X] == 0 and hit.obstacle.tip
  if not tip then return false end
  for _, other in ipairs(obstacles) do
    for _, face in ipairs(other.faces) do
      local foot = other.one_way and face.foot
      if foot and abs(foot[X] - tip[X]) + abs(foot[Y] - tip[Y]) < EPSILON then return true end
    end
  end
  return false
end

local function cast(obstacles, at, move)
  local first
  for _, obstacle in ipairs(obstacles) do
    local hit = entry(obstacle, at, move)
    if hit and hit.order < (first and first.order or huge) and not is_within_ramp(obstacles, hit) then first = hit end
  end
  return first
end

-- The normal of the walkable floor that the box stands on, if any.
local function ground_under(obstacles, at)
  local hit = cast(obstacles, at, {0, 4 * EPSILON})
  return hit and is_walkable(hit.normal) and hit.normal
end

-- On x the box climbs walkable floors, and on y it slides along steep slopes.
local function follows(axis, normal)
  return axis == X and is_walkable(normal) or axis == Y and is_steep(normal) and normal[Y] ~= 0
end

local function go(obstacles, at, axis, distance)
  local across, goal, slope = X + Y - axis, at[axis] + distance, nil
  for _ = 1, MOST_CONTACTS do
    local move = along(axis, goal - at[axis])
    if slope then
      -- Follow it only to its end, or the box would fly off there.
      local aside = -move[axis] * slope.normal[axis] / slope.normal[across]
      local part = min(1, ((aside < 0 and slope.obstacle.low or slope.obstacle.high)[across] - at[across]) / aside)
      move[axis], move[across] = move[axis] * part, aside * part
    end
    local hit = cast(obstacles, at, move)
    local time = hit and hit.time or 1
    at = {at[X] + move[X] * time, at[Y] + move[Y] * time}
    if not hit and not slope then break end
    if hit and not follows(axis, hit.normal) then break end
    slope = hit
  end
  return at
end

-- Keeps a box that has walked from `start` to `at` on the ground. A floor below is the same ground, and not the foot
-- of a ledge, if the box could walk back from there.
local function stick(obstacles, start, at)
  local walked = at[X] - start[X]
  local drop = start[Y] - at[Y] + abs(walked) * WALK + 4 * EPSILON
  local hit = cast(obstacles, at, {0, drop})
  if not (hit and is_walkable(hit.normal)) then return at end
  local landed = {at[X], at[Y] + drop * hit.time}
  local back = go(obstacles, landed, X, -walked)
  return abs(back[X] - start[X]) < EPSILON and back[Y] < start[Y] + 4 * EPSILON and landed or at
end

-- Returns the normal of the ground that the box ends on, if any.
local function walk(world, box, move)
  local obstacles = gather(world, box, abs(move[X]) * WALK + abs(move[Y]) + 4 * EPSILON, world.solids)
  local at = go(obstacles, box.at, X, move[X])
  if move[Y] >= 0 and ground_under(obstacles, box.at) then at = stick(obstacles, box.at, at) end
  box.at = go(obstacles, at, Y, move[Y])
  return move[Y] >= 0 and ground_under(obstacles, box.at)
end

-- Moves the solids on one axis, and the box with them. Returns whether it is crushed.
local function ride_on(world, box, axis, carry)
  local least, most, others = -huge, huge, {}
  for _, solid in ipairs(world.solids) do
    -- Seen from the solid, the box comes toward it.
    local hit = entry(obstacle_of_solid(solid, box.size), box.at, along(axis, -solid.move[axis]))
    local push = hit and solid.move[axis] * (1 - hit.time)
    if not hit then
      others[#others + 1] = solid
    elseif solid.one_way then
      carry = min(carry, push)
    elseif push > 0 then
      least = max(least, push)
    else
      most = min(most, push)
    end
    solid.at[axis] = solid.at[axis] + solid.move[axis]
  end
  local distance, start = min(max(carry, least), most), box.at[axis]
  box.at = go(gather(world, box, abs(distance) * WALK + EPSILON, others), box.at, axis, distance)
  local gone = box.at[axis] - start
  return gone < least - 2 * EPSILON or gone > most + 2 * EPSILON
end

local function ride(world, box)
  local carry = {0, 0}
  for _, solid in ipairs(world.solids) do
    if dot(solid.move, solid.move) > 0 and ground_under({obstacle_of_solid(solid, box.size)}, box.at) then
      carry = solid.move
      break
    end
  end
  return ride_on(world, box, X, carry[X]) or ride_on(world, box, Y, carry[Y])
end

local function holds(obstacle, at)
  for _, face in ipairs(obstacle.faces) do
    if dot(face.normal, at) - face.offset > -EPSILON then return false end
  end
  return not obstacle.one_way
end

-- Keeps the middle of the feet where it is, and keeps the old size if there is no room for the new one.
local function resized(world, box, size)
  local wanted = {at = {box.at[X] + (box.size[X] - size[X]) / 2, box.at[Y] + box.size[Y] - size[Y]}, size = size}
  for _, obstacle in ipairs(gather(world, wanted, 0, world.solids)) do
    if holds(obstacle, wanted.at) then return box end
  end
  return wanted
end

local function step(map, x, y, w, h, dx, dy, state, inputs)
  local world, box = {map = map, drop = inputs.drop, solids = {}}, {at = {x, y}, size = {w, h}}
  for _, solid in ipairs(inputs.solids) do
    if not (solid.one_way and inputs.drop) then
      world.solids[#world.solids + 1] =
        {at = {solid.x, solid.y}, move = {solid.dx, solid.dy}, w = solid.w, h = solid.h, one_way = solid.one_way}
    end
  end

  local extras = {}
  if inputs.kind == "resize" then
    box = resized(world, box, inputs.wanted_size)
    extras.size = box.size
  end
  if inputs.kind == "ride" or inputs.kind == "mixed" then extras.crushed = ride(world, box) end
  if inputs.kind == "move" or inputs.kind == "mixed" and not extras.crushed then
    extras.normal = walk(world, box, {dx, dy})
  end
  return box.at[X], box.at[Y], extras
end

return {step = step, knows = {"drop", "shapes", "solids", "sizes"}, habits = {promises = {"pace", "hold", "stick"}}}
