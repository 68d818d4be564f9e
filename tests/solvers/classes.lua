-- A Level copies the map into a table of its own, and an Actor moves in it. It reports `blocked` and `grounded`.
local grid = require("grid")

local AIR, WALL, PLATFORM = 0, 1, 2

local function class()
  local Class = {}
  Class.__index = Class
  function Class.new(...)
    local object = setmetatable({}, Class)
    object:init(...)
    return object
  end
  return Class
end

local function level_class(flaw)
  local Level = class()

  function Level:init(map)
    self.source = map
    self.cols, self.rows = map.cols, map.rows
    self.tile_w, self.tile_h = map.tile_w, map.tile_h
    self.origin_x, self.origin_y = map.origin_x, map.origin_y
    -- The level is taken to start at (0, 0).
    if flaw == "no_origin" then self.origin_x, self.origin_y = 0, 0 end
    self.outside = map:solid(-1, -1) and WALL or AIR
    -- The loader makes a wall of every tile that is not empty.
    local platform = flaw == "platforms_are_walls" and WALL or PLATFORM
    self.tiles = {}
    for row = 0, map.rows - 1 do
      local line = {}
      for col = 0, map.cols - 1 do
        line[col + 1] = map:solid(col, row) and WALL or map:one_way(col, row) and platform or AIR
      end
      self.tiles[row + 1] = line
    end
  end

  function Level:get(col, row)
    -- A row above or below the map is nil.
    if flaw == "unchecked_row" then return self.tiles[row + 1][col + 1] or self.outside end
    local line = self.tiles[row + 1]
    local tile = line and line[col + 1]
    -- A missing tile is nil, which is not AIR, so it blocks.
    if flaw == "nil_blocks" then return tile end
    return tile or self.outside
  end

  function Level:blocks(col, row, falling)
    local tile = self:get(col, row)
    return tile ~= AIR and (falling or tile ~= PLATFORM)
  end

  return Level
end

local function actor_class(flaw)
  local Actor = class()

  function Actor:init(level, x, y, w, h)
    self.level, self.x, self.y, self.w, self.h = level, x, y, w, h
    self.contacts = {}
  end

  function Actor:moveX(amount)
    local level, step = self.level, amount > 0 and 1 or -1
    local head, feet = grid.rows(level, self.y, self.h)
    local left, right = grid.columns(level, self.x, self.w)
    local new_left, new_right = grid.columns(level, self.x + amount, self.w)
    for col = (step > 0 and right or left) + step, step > 0 and new_right or new_left, step do
      for row = head, feet do
        if level:blocks(col, row, false) then
          return self:hit(step > 0 and "right" or "left", "x", grid.left(level, col), level.tile_w, self.w)
        end
      end
    end
    self.x = self.x + amount
  end

  function Actor:moveY(amount)
    if flaw == "lifts_off_floor" and amount > 0 and self:onGround(0.01) then
      -- A standing actor is raised a hair so that its feet cannot catch, and the hairs add up until it drops.
      self.y, self.contacts.bottom = self.y - 0.003, true
      return
    end
    local level, step = self.level, amount > 0 and 1 or -1
    local left, right = grid.columns(level, self.x, self.w)
    local head, feet = grid.rows(level, self.y, self.h)
    local new_head, new_feet = grid.rows(level, self.y + amount, self.h)
    for row = (step > 0 and feet or head) + step, step > 0 and new_feet or new_head, step do
      for col = left, right do
        if level:blocks(col, row, step > 0) then
          -- Hitting a ceiling calls a method that was never written.
          if flaw == "missing_method" and step < 0 then self:onHeadBump() end
          return self:hit(step > 0 and "bottom" or "top", "y", grid.top(level, row), level.tile_h, self.h)
        end
      end
    end
    self.y = self.y + amount
  end

  function Actor:hit(side, axis, tile_start, tile_size, own_size)
    self.contacts[side] = true
    -- The move is dropped, and the actor is not brought up to the tile.
    if flaw == "stays_put" then return end
    local forward = side == "right" or side == "bottom"
    self[axis] = forward and tile_start - own_size or tile_start + tile_size
  end

  function Actor:onGround(reach)
    local level = self.level
    local _, feet = grid.rows(level, self.y, self.h)
    if grid.top(level, feet + 1) - (self.y + self.h) > reach then return false end
    local left, right = grid.columns(level, self.x, self.w)
    for col = left, right do
      if level:blocks(col, feet + 1, true) then return true end
    end
    return false
  end

  return Actor
end

return function(flaw)
  local Level, Actor = level_class(flaw), actor_class(flaw)
  local level

  return function(map, x, y, w, h, dx, dy)
    if not level or level.source ~= map then level = Level.new(map) end
    local actor = Actor.new(level, x, y, w, h)
    actor:moveX(dx)
    actor:moveY(dy)
    local grounded = actor.contacts.bottom or actor:onGround(grid.SLOP)
    return actor.x, grid.settle(map, actor.y, h), { blocked = grid.sides(actor.contacts), grounded = grounded }
  end
end
