-- A small platformer with one bug. The arrow keys walk, and Space jumps.
local tilescope = require("tilescope")

local TILE = 16
local LEVEL = {
  "####################",
  "#..................#",
  "#..................#",
  "#..........###.....#",
  "#..................#",
  "#......##..........#",
  "####################",
}
local player = {x = 40, y = 82, w = 12, h = 14, vy = 0}

local function is_wall(col, row)
  return (LEVEL[row + 1] or ""):sub(col + 1, col + 1) == "#"
end

local function is_blocked()
  for row = math.floor(player.y / TILE), math.ceil((player.y + player.h) / TILE) - 1 do
    for col = math.floor(player.x / TILE), math.ceil((player.x + player.w) / TILE) - 1 do
      if is_wall(col, row) then return true end
    end
  end
  return false
end

local function advance(place, size, by)
  player[place] = player[place] + by
  if not is_blocked() then return false end
  local edge = by > 0 and math.floor((player[place] + player[size]) / TILE) * TILE - player[size]
  player[place] = edge or math.ceil(player[place] / TILE) * TILE
  return true
end

function love.load()
  tilescope.map(#LEVEL[1], #LEVEL, TILE, TILE, is_wall)
end

function love.keypressed(key)
  if key == "space" and player.on_floor then player.vy = -360 end
end

function love.update(dt)
  local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  player.vy = math.min(player.vy + 900 * dt, 400)
  local x, y, dx, dy = player.x, player.y, 120 * way * dt, player.vy * dt
  advance("x", "w", dx)
  local is_stopped = advance("y", "h", dy)
  tilescope.move(x, y, player.w, player.h, dx, dy, player.x, player.y)
  player.on_floor = is_stopped and dy > 0
  if player.on_floor then player.vy = 0 end
end

function love.draw()
  for row = 0, #LEVEL - 1 do
    for col = 0, #LEVEL[1] - 1 do
      if is_wall(col, row) then love.graphics.rectangle("line", col * TILE, row * TILE, TILE, TILE) end
    end
  end
  love.graphics.rectangle("fill", player.x, player.y, player.w, player.h)
end
