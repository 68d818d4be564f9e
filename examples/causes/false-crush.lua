-- A solver with the flaw `false-crush`. It is for a box that stands still.
local function step(_, x, y, w, h, _, _, _, inputs)
  for _, solid in ipairs(inputs.solids) do
    local left, top = solid.x + solid.dx, solid.y + solid.dy
    -- Any overlap kills, though a push would do.
    if x < left + solid.w and left < x + w and y < top + solid.h and top < y + h then return x, y, {crushed = true} end
  end
  return x, y
end

return {step = step, knows = {"solids"}}
