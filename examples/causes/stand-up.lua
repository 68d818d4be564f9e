-- A solver with the flaw `stand-up`. It is for a box that stands still.
local function step(_, x, y, w, h, _, _, _, inputs)
  local size = inputs.wanted_size
  if not size then return x, y end
  -- Nothing asks whether there is room.
  return x + (w - size[1]) / 2, y + h - size[2], {size = size}
end

return {step = step, knows = {"sizes"}}
