-- A solver for Tilescope. Save this file, and the editor runs it again.
--
-- x grows right and y grows down. (x, y) is the top-left corner of the box, and (dx, dy) its move.
-- The map has cols, rows, tile_w, tile_h, origin_x and origin_y, and counts cells from 0:
-- map:solid(col, row), map:one_way(col, row), map:bits(col, row).
-- Keep whatever must last from frame to frame in `state`. print() goes to the editor's log.

-- Edges closer than this, in tiles, are touching.
local EPSILON = 1e-7

-- The first and last cell that a stretch covers.
local function cells(at, size, origin, tile)
  return math.floor((at - origin) / tile + EPSILON), math.ceil((at + size - origin) / tile - EPSILON) - 1
end

-- Moves along one axis up to the first line of cells that `blocks`. Returns the position, and that line.
local function slide(at, size, move, origin, tile, blocks)
  local first, last = cells(at, size, origin, tile)
  local new_first, new_last = cells(at + move, size, origin, tile)
  for line = last + 1, new_last do
    if blocks(line) then return origin + line * tile - size, line end
  end
  for line = first - 1, new_first, -1 do
    if blocks(line) then return origin + (line + 1) * tile, line end
  end
  return at + move
end

local function step(map, x, y, w, h, dx, dy, state, inputs)
  local top, bottom = cells(y, h, map.origin_y, map.tile_h)
  local new_x, wall = slide(x, w, dx, map.origin_x, map.tile_w, function(col)
    for row = top, bottom do
      if map:solid(col, row) then return true end
    end
  end)

  local left, right = cells(new_x, w, map.origin_x, map.tile_w)
  local new_y, ground = slide(y, h, dy, map.origin_y, map.tile_h, function(row)
    for col = left, right do
      if map:solid(col, row) or dy > 0 and not inputs.drop and map:one_way(col, row) then return true end
    end
  end)

  -- Notes show in the lane and the Why panel. Each may have a text, a cell, a box and an arrow.
  local notes = {
    {text = wall and "Column " .. wall .. " stops x." or "Nothing stops x.", box = {new_x, y, w, h}},
    ground and "Row " .. ground .. " stops y." or "Nothing stops y.",
  }
  return new_x, new_y, {notes = notes}
end

-- With "drop", the solver is told when the box drops through one-way tiles. What your game does on purpose goes
-- in `habits`, such as {skin = 0.1}.
return {step = step, knows = {"drop"}, habits = {}}
