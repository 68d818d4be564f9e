-- A game with stand-ins for bump.lua and STI, which are no Debian packages. The tests write level.lua.
local tilescope = require("tilescope")

local player = {x = 20, y = 30, w = 12, h = 24}
local items = {player}
local world = {}

function world.getItems() return items, #items end
function world.getRect(_, item) return item.x, item.y, item.w, item.h end

function world.check(_, item, goal_x, goal_y, filter)
  local x, y = item.x, item.y
  local function blocker()
    for _, other in ipairs(items) do
      local is_near = x < other.x + other.w + 8 and other.x < x + item.w + 8
      local overlaps = x < other.x + other.w and other.x < x + item.w and y < other.y + other.h and other.y < y + item.h
      if is_near and other ~= item and filter(item, other) and overlaps then return other end
    end
  end
  x = goal_x
  local wall = blocker()
  if wall then x = goal_x > item.x and wall.x - item.w or wall.x + wall.w end
  y = goal_y
  wall = blocker()
  if wall then y = goal_y > item.y and wall.y - item.h or wall.y + wall.h end
  return x, y, {}, 0
end

local function filter(item, other)
  if other.layer then return "slide" end
  return item.y + item.h <= other.y and "slide"
end

function love.load()
  local map = love.filesystem.load("level.lua")()
  map.offsetx, map.offsety = 0, 0
  local is_wall = {}
  for _, tile in ipairs(map.tilesets[1].tiles) do is_wall[tile.id + 1] = true end
  for index, id in ipairs(map.layers[1].data) do
    local col, row = (index - 1) % map.width, math.floor((index - 1) / map.width)
    if is_wall[id] then table.insert(items, {x = 16 * col, y = 16 * row, w = 16, h = 16, layer = map.layers[1]}) end
  end
  tilescope.bump(world, player)
end

local fall = 0

function love.update()
  local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  fall = (fall == 0 and love.keyboard.isDown("space")) and -5 or math.min(fall + 0.3, 6)
  local goal_y = player.y + fall
  player.x, player.y = world:check(player, player.x + 2 * way, goal_y, filter)
  if player.y < goal_y then fall = 0 end
end
