-- A stand-in with the interface of bump.lua, which is no Debian package. Its moves go through everything.
local tilescope = require("tilescope")

local player = {x = 40, y = 20, w = 12, h = 12}
local items = {
  player,
  {x = -32, y = 32, w = 128, h = 8, response = "slide"},
  {x = 40, y = 0, w = 8, h = 8, response = "cross"},
  {x = 60, y = 20, w = 8, h = 8, response = "bounce"},
}
local world = {}

function world.getItems() return items, #items end
function world.getRect(_, item) return item.x, item.y, item.w, item.h end

function world.check(_, item, x, y, filter)
  local hits = {}
  for _, other in ipairs(items) do
    local response = other ~= item and filter(item, other)
    local overlaps = x < other.x + other.w and other.x < x + item.w and y < other.y + other.h and other.y < y + item.h
    if response and overlaps then table.insert(hits, {type = response}) end
  end
  return x, y, hits, #hits
end

tilescope.bump(world, player)
for _, goal in ipairs({{40, 0}, {56, 20}, {40, 60}}) do
  local x, y = world:check(player, goal[1], goal[2], function(_, other) return other.response end)
  assert(x == goal[1] and y == goal[2])
end
world:check(items[2], 0, 0, function() end)
