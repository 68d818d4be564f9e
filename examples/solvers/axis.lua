-- The built-in `axis` solver as a script: move on x and push out, then the same on y.
-- Try it: tilescope hunt --solver lua:axis.lua --size 12x24 --speed 16
local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max

-- The overlapped tiles, largest overlap first. The lists are reused, so that a move allocates nothing.
local lefts, tops, areas, one_ways = {}, {}, {}, {}

local function collect(map, x, y, w, h, start_bottom)
  local count = 0
  for row = floor((y - map.origin_y) / map.tile_h), ceil((y + h - map.origin_y) / map.tile_h) - 1 do
    for col = floor((x - map.origin_x) / map.tile_w), ceil((x + w - map.origin_x) / map.tile_w) - 1 do
      local left, top = map.origin_x + col * map.tile_w, map.origin_y + row * map.tile_h
      local one_way = start_bottom <= top and map:one_way(col, row)
      if one_way or map:solid(col, row) then
        local area = (min(x + w, left + map.tile_w) - max(x, left)) * (min(y + h, top + map.tile_h) - max(y, top))
        local at = count
        while at > 0 and areas[at] < area do
          lefts[at + 1], tops[at + 1], areas[at + 1], one_ways[at + 1] = lefts[at], tops[at], areas[at], one_ways[at]
          at = at - 1
        end
        lefts[at + 1], tops[at + 1], areas[at + 1], one_ways[at + 1] = left, top, area, one_way
        count = count + 1
      end
    end
  end
  return count
end

local function push_out(at, size, edges, tile, count)
  for i = 1, count do
    if at < edges[i] + tile and at + size > edges[i] then
      at = (one_ways[i] or at + size / 2 < edges[i] + tile / 2) and edges[i] - size or edges[i] + tile
    end
  end
  return at
end

return function(map, x, y, w, h, dx, dy)
  x = push_out(x + dx, w, lefts, map.tile_w, collect(map, x + dx, y, w, h, math.huge))
  return x, push_out(y + dy, h, tops, map.tile_h, collect(map, x, y + dy, w, h, y + h))
end
