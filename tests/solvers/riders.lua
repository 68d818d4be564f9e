-- Actors and solids: each solid moves in turn on each axis, and pushes or carries the box through the usual code.
local abs, floor, min, max = math.abs, math.floor, math.min, math.max
local SKIN = 1e-7
local X, Y = 1, 2

local function shares(a, b, axis)
  return a.at[axis] < b.at[axis] + b.size[axis] - SKIN and b.at[axis] < a.at[axis] + a.size[axis] - SKIN
end

-- From the box's leading edge to the near edge of `block`.
local function gap_to(box, block, axis, distance)
  if distance > 0 then return block.at[axis] - box.at[axis] - box.size[axis] end
  return box.at[axis] - block.at[axis] - block.size[axis]
end

local function tiles_near(map, box, reach)
  local blocks, origin, tile = {}, {map.origin_x, map.origin_y}, {map.tile_w, map.tile_h}
  local function cell(axis, offset) return floor((box.at[axis] + offset - origin[axis]) / tile[axis]) end
  for row = cell(Y, -reach), cell(Y, box.size[Y] + reach) do
    for col = cell(X, -reach), cell(X, box.size[X] + reach) do
      local one_way = map:one_way(col, row)
      local at = {origin[X] + col * tile[X], origin[Y] + row * tile[Y]}
      if one_way or map:solid(col, row) then blocks[#blocks + 1] = {at = at, size = tile, one_way = one_way} end
    end
  end
  return blocks
end

return function(flaw)
  -- Returns whether the whole distance was gone. Solids that move are left out unless `all` is set.
  local function go(world, box, axis, distance, all)
    local most, blocks = abs(distance), tiles_near(world.map, box, abs(distance))
    for _, solid in ipairs(world.solids) do
      if all or not solid.moves then blocks[#blocks + 1] = solid end
    end
    for _, block in ipairs(blocks) do
      local gap = gap_to(box, block, axis, distance)
      if gap > -SKIN and shares(box, block, X + Y - axis) and (not block.one_way or axis == Y and distance > 0) then
        most = min(most, max(gap, 0))
      end
    end
    box.at[axis] = box.at[axis] + (distance < 0 and -most or most)
    return most > abs(distance) - SKIN
  end

  local function stands_on(box, solid) return abs(gap_to(box, solid, Y, 1)) < SKIN and shares(box, solid, X) end

  -- Returns whether the box is crushed.
  local function ride(world, box)
    local carry = {0, 0}
    for _, solid in ipairs(world.solids) do
      if solid.moves and stands_on(box, solid) then carry = solid.move end
    end
    for axis = X, Y do
      local push, must = 0, 0
      for _, solid in ipairs(world.solids) do
        local move = solid.move[axis]
        local gap = gap_to(solid, box, axis, move)
        local acts = not solid.one_way or axis == Y and move < 0 and flaw ~= "tests_the_new_top"
        if acts and gap > -SKIN and gap < abs(move) and shares(box, solid, X + Y - axis) then
          push = max(push, abs(move) - gap)
          must = solid.one_way and must or max(must, abs(move) - gap)
          world.sign = move < 0 and -1 or 1
        end
        solid.at[axis] = solid.at[axis] + move
      end
      local carried = carry[axis]
      if flaw == "no_carry" and axis == X or flaw == "tests_the_new_top" and axis == Y and carried < 0 then
        carried = 0
      end
      local distance, from = abs(carried) > push and carried or push * (world.sign or 1), box.at[axis]
      local is_whole = go(world, box, axis, distance)
      if flaw == "dies_at_a_touch" and must > 0 and axis == X then return true end
      if not is_whole and abs(box.at[axis] - from) < must - SKIN then
        if flaw ~= "pushes_regardless" then return true end
        box.at[axis] = from + distance
      end
    end
    return false
  end

  local function resized(world, box, size)
    if flaw == "keeps_its_top" and size[Y] < box.size[Y] then return {at = box.at, size = size} end
    local wanted = {at = {box.at[X] + (box.size[X] - size[X]) / 2, box.at[Y] + box.size[Y] - size[Y]}, size = size}
    for _, blocks in ipairs(flaw == "stands_up_anywhere" and {} or {tiles_near(world.map, wanted, 0), world.solids}) do
      for _, block in ipairs(blocks) do
        if not block.one_way and shares(wanted, block, X) and shares(wanted, block, Y) then return box end
      end
    end
    return wanted
  end

  local function step(map, x, y, w, h, dx, dy, _, inputs)
    local world, box = {map = map, solids = {}}, {at = {x, y}, size = {w, h}}
    for index, solid in ipairs(inputs.solids) do
      world.solids[index] = {at = {solid.x, solid.y}, size = {solid.w, solid.h}, move = {solid.dx, solid.dy},
                             moves = solid.dx ~= 0 or solid.dy ~= 0, one_way = solid.one_way}
    end
    if inputs.kind == "resize" then
      box = resized(world, box, inputs.wanted_size)
      return box.at[X], box.at[Y], {size = box.size}
    end
    local crushed = ride(world, box)
    if not crushed then
      go(world, box, X, dx, true)
      go(world, box, Y, dy, true)
    end
    return box.at[X], box.at[Y], {crushed = crushed}
  end
  return {step = step, knows = {"solids", "sizes"}}
end
