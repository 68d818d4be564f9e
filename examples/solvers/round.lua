-- The usual way to collide a circle or a capsule with tiles: move, then push the body out of each tile that it is in,
-- away from the tile's nearest point. It catches on the corners that lie hidden in a flat floor. To see that, run
--
--   tilescope hunt --solver lua:round.lua --size 12x12 --radius 6 --speed 3
--
-- Then set SKIP_HIDDEN_CORNERS to true.
local SKIP_HIDDEN_CORNERS = false
local MOST_PUSHES = 16

-- How far the span from `low` to `high` lies past the tile's span, or before it if that is negative.
local function apart(low, high, tile_low, tile_high)
  return math.max(low - tile_high, 0) - math.max(tile_low - high, 0)
end

local function sign(value) return value > 0 and 1 or value < 0 and -1 or 0 end

local function push_out(map, x, y, w, h, radius)
  local left, top = x - map.origin_x, y - map.origin_y
  for row = math.floor(top / map.tile_h), math.floor((top + h) / map.tile_h) do
    for col = math.floor(left / map.tile_w), math.floor((left + w) / map.tile_w) do
      local away_x = apart(left + radius, left + w - radius, col * map.tile_w, (col + 1) * map.tile_w)
      local away_y = apart(top + radius, top + h - radius, row * map.tile_h, (row + 1) * map.tile_h)
      local distance = math.sqrt(away_x * away_x + away_y * away_y)
      local is_hidden = away_x ~= 0 and away_y ~= 0
        and (map:solid(col + sign(away_x), row) or map:solid(col, row + sign(away_y)))
      if map:solid(col, row) and distance > 0 and distance < radius - 1e-9
          and not (SKIP_HIDDEN_CORNERS and is_hidden) then
        local share = radius / distance - 1
        return x + away_x * share, y + away_y * share, true
      end
    end
  end
  return x, y, false
end

local function step(map, x, y, w, h, dx, dy, _, inputs)
  x, y = x + dx, y + dy
  for _ = 1, MOST_PUSHES do
    local is_pushed
    x, y, is_pushed = push_out(map, x, y, w, h, inputs.radius)
    if not is_pushed then break end
  end
  return x, y
end

return {step = step, knows = {"round"}, habits = {one_way = false}}
