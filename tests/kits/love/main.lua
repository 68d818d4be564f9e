-- A tiny game that plays itself. ../own_collision.py tells its story.
local tilescope = require("tilescope")
local collide = require("collide")

local level = {"#........#", "#..#.....#", "#..#.....#", "##########"}
local map = {}
local x, y, w, h, vy = 100.25, 20, 12, 12, 0

function map.solid(_, col, row)
  return (level[row + 1] or ""):sub(col + 1, col + 1) == "#"
end

local function cell(col, row)
  return map:solid(col, row)
end

local function play_cave()
  tilescope.map(10, 4, 16, 16, cell, {level = "cave"})
  for frame = 1, 120 do
    if frame == 60 then
      level[3] = "#........#"
      tilescope.set(3, 2, false)
      tilescope.mark('the "door"\n')
    end
    vy = vy + 0.5
    local new_x, new_y = collide(map, x, y, w, h, -1.25, vy)
    tilescope.move(x, y, w, h, -1.25, vy, new_x, new_y, {values = {vy = vy, state = "walk"}})
    if new_y ~= y + vy then vy = 0 end
    x, y = new_x, new_y
  end
end

local function play_lake()
  level = {"..........", "..........", "..........", "#........#"}
  tilescope.map(10, 4, 16, 16, cell, {level = "lake"})
  tilescope.move(x, y, w, h, 0, 0, 24, 28, {skip = "teleport"})
  x, y = 24, 28
  local ferry = {x = 16, y = 40, w = 32, h = 8, dx = 1}
  for _ = 1, 20 do
    tilescope.move(x, y, w, h, 0, 0, x + ferry.dx, y, {solids = {ferry}})
    x, ferry.x = x + ferry.dx, ferry.x + ferry.dx
  end
end

local function misuse()
  tilescope.map(2, 1, 16, 16, function(col) return col == 0 or error("no such cell") end)
  tilescope.move(0 / 0, math.huge, w, h, 0, 0, x, y, {values = {level = level, call = print}})
  tilescope.map()
  tilescope.move(x, y, w, h, 0, 0, x, y, 7)
end

function love.load()
  play_cave()
  play_lake()
  if os.getenv("MISUSE") then misuse() end
  print("game over")
  love.event.quit()
end

-- Without this, an error would wait for a window.
function love.errorhandler(message)
  print(message)
  os.exit(1)
end
