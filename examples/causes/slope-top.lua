-- A solver with the flaw `slope-top`. It is for a box that stands on a hill.
local floor = math.floor

local function step(map, x, y, w, h, dx)
  local col, row = floor((x + w + dx) / map.tile_w), floor((y + h - 1) / map.tile_h)
  -- The wall test comes before the lift, so it finds the tile that the slope leads onto.
  if map:solid(col, row) and not map:shape(col, row) then return x, y end
  return x + dx, (map:ground(col, row, x + w + dx) or y + h) - h
end

return {step = step, knows = {"shapes"}}
