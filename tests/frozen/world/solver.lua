-- Frozen: a script that uses all that Lua is offered for shapes, solids and sizes. It is no sound solver.
local function step(map, x, y, w, h, dx, dy, state, inputs)
  local piece = map:pieces(2, 1)[1]
  assert(map:shape(2, 1) == "ramp" and map:ground(2, 1, 136) == 29 and select(2, map:ground(0, 1, 101)))
  assert(piece.x == 132 and piece.y == 20 and piece.w == 16 and piece.h == 12 and not piece.one_way)
  if inputs.kind == "resize" then return x, y + h - inputs.wanted_size[2], {size = inputs.wanted_size} end
  local lift = inputs.solids[1]
  if inputs.kind == "ride" then
    return x + lift.dx, lift.y + lift.dy - h, {crushed = lift.one_way and lift.x + lift.w + lift.h > 128}
  end
  local from, to = piece.points[1], piece.points[2]
  return x + dx, y, {normal = {from[2] - to[2], from[1] - to[1]}}
end

return {step = step, knows = {"shapes", "solids", "sizes"}}
