-- A solver with the flaw `crush`. It is for solids that come down.
local function step(_, x, y, w, _, _, _, _, inputs)
  for _, solid in ipairs(inputs.solids) do
    local bottom = solid.y + solid.h
    -- The box is put under the solid, whatever is there.
    if x < solid.x + solid.w and solid.x < x + w and bottom <= y then y = math.max(y, bottom + solid.dy) end
  end
  return x, y
end

return {step = step, knows = {"solids"}}
