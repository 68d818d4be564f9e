-- A solver with the flaw `resize`. It is for a box that stands still.
local function step(_, x, y, _, _, _, _, _, inputs)
  local size = inputs.wanted_size
  if not size then return x, y end
  -- The top-left corner stays, so the feet move.
  return x, y, {size = size}
end

return {step = step, knows = {"sizes"}}
