-- Frozen: a script that uses everything that release 1 offers to Lua.
local cell_of = require("helper")
local ffi = require("ffi")

return function(map, x, y, w, h, dx, dy, state)
  assert(dx ~= 9, "nine is too far")
  local col, row = cell_of(x + w + dx, map.origin_x, map.tile_w), cell_of(y + h + dy, map.origin_y, map.tile_h)
  local tried = {math.floor(dx), dy}
  local new_x, new_y, blocked = x + tried[1], y + dy, nil
  if (map:solid(col, row) or map:one_way(col, row)) and bit.band(map:bits(col, row), 1) ~= 0 then
    new_y, blocked = map.origin_y + row * map.tile_h - h, map:solid(col, row) and {"bottom"} or {bottom = true}
  end
  state.steps = (state.steps or 0) + 1
  state.moves = state.moves or {[0] = "start", on = true}
  state.moves[#state.moves + 1] = dx
  local text = ("%dx%d, bits %d %d %d, int %d, step %d, %s %s"):format(map.cols, map.rows, map:bits(1, 1),
    map:bits(3, 2), map:bits(-1, 0), ffi.sizeof("int32_t"), state.steps, state.moves[0], table.concat(state.moves, " "))
  local note = {text = "here", cell = {col, row}, box = {new_x, new_y, w, h}, arrow = {x, y, new_x, new_y}}
  -- A state may be changed in place, or replaced.
  local replacement = dy < 0 and {steps = 100} or dx == 4 and {steps = 50} or nil
  return new_x, new_y, {blocked = blocked, tried = tried, notes = {text, note}, state = replacement}
end
