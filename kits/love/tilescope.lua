-- Tilescope's kit for LÖVE. It logs the map and each move to tilescope.jsonl. Add three lines:
--
--   local tilescope = require("tilescope")
--   tilescope.map(cols, rows, 16, 16, function(col, row) return level[row + 1][col + 1] end)
--   tilescope.move(x, y, w, h, dx, dy, new_x, new_y)  -- after your collision code
--
-- The function says what a cell is: true or "#" for a wall, "-" for one-way, false or "." for air.
-- With bump.lua, one line replaces the last two: tilescope.bump(world, player)
--
-- Play, press F8 where something feels wrong, and run:
--
--   tilescope judge tilescope.jsonl

local tilescope = {}

-- Many games have a global of their own with this name.
local debug = package and package.loaded.debug

local MAX_DEPTH = 8 -- Tables nested deeper are written as null, which ends cycles.

local file -- nil until the first line, and false once it has failed.
local warned = {}
local mapped -- true once the game has logged a map. Until then, the last world of bump.lua that got a blank one.
local map_line -- The last that was logged.
local engine -- "bump", once that does the collision.
local velocities = {} -- By box, for its next move.
local key_was_down = false

local function warn(topic, problem)
  if not warned[topic] then print(("tilescope: %s: %s"):format(topic, tostring(problem))) end
  warned[topic] = true
end

local function encode(value, depth)
  local kind = type(value)
  if kind == "boolean" then return tostring(value) end
  if kind == "number" and math.abs(value) < math.huge then return (("%.17g"):format(value):gsub(",", ".")) end
  if kind == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  end
  if kind ~= "table" or depth > MAX_DEPTH then return "null" end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for i = 1, #value do parts[i] = encode(value[i], depth + 1) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = encode(tostring(key), depth) .. ":" .. encode(item, depth + 1)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

-- The log goes beside main.lua, or beside the .love file or program that holds it.
local function default_path()
  local files = rawget(_G, "love") and _G.love.filesystem
  if not files then return "tilescope.jsonl" end
  local packed = files.isFused() or files.getSource():match("%.love$")
  return (packed and files.getSourceBaseDirectory() or files.getSource()) .. "/tilescope.jsonl"
end

-- LÖVE's paths are UTF-8, which io.open and os.getenv do not know on Windows. The C library's wide calls take any path.
-- They get names of their own here, since a game may declare them too.
local function open_on_windows()
  local ffi = require("ffi")
  ffi.cdef([[
    int __stdcall tilescope_widen(unsigned, unsigned long, const char*, int, wchar_t*, int) asm("MultiByteToWideChar");
    const wchar_t* tilescope_getenv(const wchar_t*) asm("_wgetenv");
    void* tilescope_fopen(const wchar_t*, const wchar_t*) asm("_wfopen");
    int tilescope_fputs(const char*, void*) asm("fputs");
    int tilescope_fflush(void*) asm("fflush");
    int tilescope_fclose(void*) asm("fclose");
    const char* tilescope_strerror(int) asm("strerror");
  ]])
  local C, UTF8 = ffi.C, 65001
  local function wide(text)
    local letters = ffi.new("wchar_t[?]", #text + 1)
    C.tilescope_widen(UTF8, 0, text, -1, letters, #text + 1)
    return letters
  end
  local function checked(done)
    return done, not done and ffi.string(C.tilescope_strerror(ffi.errno()))
  end
  local given = C.tilescope_getenv(wide("TILESCOPE_LOG"))
  local stream = C.tilescope_fopen(given ~= nil and given[0] ~= 0 and given or wide(default_path()), wide("wb"))
  if stream == nil then return checked(false) end
  ffi.gc(stream, C.tilescope_fclose)
  return {
    write = function(_, text) return checked(C.tilescope_fputs(text, stream) >= 0) end,
    flush = function() return checked(C.tilescope_fflush(stream) == 0) end,
  }
end

local function open()
  if package.loaded.jit and package.loaded.jit.os == "Windows" then return open_on_windows() end
  local given = os.getenv("TILESCOPE_LOG")
  return io.open(given and given ~= "" and given or default_path(), "wb")
end

local function write(line)
  if file == false then return end
  local done, problem
  if not file then file, problem = open() end
  if file then done, problem = file:write(encode(line, 0) .. "\n") end
  if done then done, problem = file:flush() end
  if not done then
    file = false
    warn("cannot write the log", problem)
  end
end

-- The symbol for what the game says of a cell, and the name of its shape if it has one.
local function symbol(cell)
  if not cell or cell == 0 then return "." end
  if type(cell) ~= "string" then return "#" end
  if #cell > 1 then return "?", cell end
  return cell:match("[#.-]") or "?"
end

-- Leaves out an empty table, which could be a list or an object.
local function filled(value)
  if type(value) == "table" and next(value) ~= nil then return value end
end

local function plain_values(values)
  local plain = {}
  for name, value in pairs(values or {}) do
    local kind = type(value)
    plain[tostring(name)] = (kind == "table" or kind == "cdata") and tostring(value) or value
  end
  return filled(plain)
end

local function poll_bookmark_key()
  local keyboard = rawget(_G, "love") and _G.love.keyboard
  local down = keyboard and keyboard.isDown("f8")
  if down and not key_was_down then tilescope.mark("F8") end
  key_was_down = down
end

-- The game's code: each distinct set of lines is logged once, and so is the text around each line.

local MOST_SETS = 1000
local AROUND = 12 -- Lines, so that the branches that did not run are there too.
local OWN_SOURCE = debug and debug.getinfo(1, "S").source

local is_tracing = OWN_SOURCE ~= nil
local sources = {} -- By chunk name: {path, text, logged}, or false for code that is not the game's.
local set_ids, set_count = {}, 0

local function read_lines(path)
  local files = rawget(_G, "love") and _G.love.filesystem
  local text = files and files.read(path)
  local stream = not text and io.open(path, "rb")
  if stream then
    text = stream:read("*a")
    stream:close()
  end
  local lines = {}
  for line in ((text or "") .. "\n"):gmatch("([^\n]*)\n") do lines[#lines + 1] = line:gsub("%s+$", "") end
  return text and lines or {}
end

local function source_named(name)
  if sources[name] == nil then
    local path = name ~= OWN_SOURCE and name:match("^@(.+)")
    local shown = path and path:gsub("\\", "/"):gsub("^%./", "")
    if path and shown:match("^%a?:?/") and not shown:match("^%a/") then shown = shown:match("[^/]*$") end
    sources[name] = path and {path = shown, text = read_lines(path), logged = {}} or false
  end
  return sources[name]
end

local function log_text(source, numbers)
  local block, next_number
  local function flush()
    if block then write(block) end
  end
  for _, number in ipairs(numbers) do
    for at = math.max(number - AROUND, 1), math.min(number + AROUND, #source.text) do
      if not source.logged[at] then
        if at ~= next_number then
          flush()
          block = {code = source.path .. ":" .. at, text = {}}
        end
        source.logged[at], next_number = true, at + 1
        table.insert(block.text, source.text[at]:sub(1, 800))
      end
    end
  end
  flush()
end

-- `ran` has a table of line numbers for each source.
local function id_of_set(ran)
  local lines, names = {}, {}
  for source, seen in pairs(ran) do
    local numbers = {}
    for number in pairs(seen) do numbers[#numbers + 1] = number end
    table.sort(numbers)
    lines[source.path] = filled(numbers)
    names[#names + 1] = source.path .. ":" .. table.concat(numbers, ",")
  end
  table.sort(names)
  local name = table.concat(names, ";")
  if filled(lines) and not set_ids[name] then
    if set_count == MOST_SETS then set_ids, set_count = {}, 0 end
    set_ids[name], set_count = set_count, set_count + 1
    for source in pairs(ran) do log_text(source, lines[source.path] or {}) end
    write({ran = set_ids[name], lines = lines})
  end
  return set_ids[name]
end

-- Lua cannot watch a variable, so a write of the position is known by its text, as in "self.x = ...".
local function writes_position(text)
  if not text or text:match("^%s*%-%-") then return false end
  for name in (text:lower() .. " "):gmatch("([%w_.]+)%s*=[^=]") do
    local is_position = name:match("%f[%a][xy]$") or name:match("pos[xy]?$") or name:match("%f[%a]new[xy]$")
    local is_other = name:match("vel") or name:match("speed") or name:match("old") or name:match("cam")
    if is_position and not is_other and not text:match("^%s*for ") then return true end
  end
  return false
end

-- Picking the moves to trace. A hook costs about 0.2 microseconds for each line or call, and a loop over every tile
-- runs thousands. So each frame earns some credit, and a trace spends it. Faults come with rare kinds of contact, so
-- the longer a kind has gone without a trace, the deeper it may dip into the credit.

local EVENTS_A_FRAME = 110
local MOST_CREDIT = 300 * EVENTS_A_FRAME
local COST_OF_TRACE = 80 -- To set the hook, and to name the set of lines.
local ANCHORS = {center = {0.5, 0.5}, feet = {0.5, 1}}

local credit, frame = MOST_CREDIT, 0
local traced_on = {} -- The last frame on which each kind of contact was traced.

local function meets_tile(x, y, w, h)
  if not map_line then return false end
  local grid, anchor = map_line.map, ANCHORS[map_line.anchor]
  if anchor then x, y = x - w * anchor[1], y - h * anchor[2] end
  if grid.origin then x, y = x - grid.origin[1], y - grid.origin[2] end
  local left, right = math.max(math.floor(x / grid.tile[1]), 0), math.ceil((x + w) / grid.tile[1])
  for row = math.max(math.floor(y / grid.tile[2]), 0) + 1, math.min(math.ceil((y + h) / grid.tile[2]), #grid.rows) do
    if right > 0 and grid.rows[row]:sub(left + 1, right):find("[^.]") then return true end
  end
  return false
end

-- A box's next move is not known yet, and is taken to be like its last.
local function picks(mover)
  local line = mover.line
  local x, y, w, h, dx, dy = line.to[1], line.to[2], line.size[1], line.size[2], line.move[1], line.move[2]
  local sum = x + y + w + h + dx + dy
  if credit <= 0 or sum - sum ~= 0 then return false end
  local kind = (meets_tile(x + dx, y, w, h) and (dx > 0 and 1 or 2) or 0)
    + (meets_tile(x, y + dy, w, h) and (dy > 0 and 3 or 6) or 0) + (meets_tile(x + dx, y + dy, w, h) and 9 or 0)
    + (math.abs(line.from[1] + dx - x) >= 1 and 18 or 0) + (math.abs(line.from[2] + dy - y) >= 1 and 36 or 0)
  traced_on[mover] = traced_on[mover] or {}
  if credit + (frame - (traced_on[mover][kind] or -MOST_CREDIT)) * EVENTS_A_FRAME < MOST_CREDIT then return false end
  traced_on[mover][kind] = frame
  return true
end

-- Tracing. The kit is called only after a move. So it sets a hook then, which waits until the function that made the
-- call begins again, and notes the lines from there to the next call.

local MOST_EVENTS = 30000 -- A longer trace is given up, so that no frame is held for long.
local MOST_INTERPRETED = 800 -- Lines a move.
local COST_OF_COMPILING = 1000
local LINES_AN_EVENT = 30 -- LuaJIT's interpreter runs about that many in the time of one hook.
local CALLER_LEVEL = 4 -- Above tilescope.move are pcall, the guard at the end of this file, and the game.
local MOST_LEVELS = 4
local MOST_MOVERS = 1000

local getinfo = debug and debug.getinfo
local jit = package.loaded.jit
local functions = setmetatable({}, {__mode = "k"}) -- Their sources.
local interpreted = setmetatable({}, {__mode = "k"})
local interpreted_lines = 0
local busy = setmetatable({}, {__mode = "k"}) -- Functions that run too many lines to stay interpreted.
local movers, mover_count = {}, 0 -- A mover is a box and the place of a call.
local last_mover
local trace -- The one that is under way.
local on_call, on_line

local function stop_trace()
  local hook = debug.gethook()
  local is_whole = hook == on_call or hook == on_line -- A debugger may have taken over.
  if is_whole then debug.sethook() end
  if trace.has_paused_jit then jit.on() end
  credit = credit - trace.events - COST_OF_TRACE
  local stopped = trace
  trace = nil
  return is_whole and stopped
end

-- A hook spoils the loop that LuaJIT is compiling, and after a few such tries it gives that loop up for good.
local function hook_lines()
  trace.has_paused_jit = jit and jit.status()
  if trace.has_paused_jit then
    jit.off()
    for running in pairs(busy) do jit.flush(running) end
    if next(busy) then credit = credit - COST_OF_COMPILING end
  end
  debug.sethook(on_line, "l")
end

function on_call()
  if not trace then return debug.sethook() end
  trace.events = trace.events + 1
  if getinfo(2, "f").func == trace.gate then
    trace.gate = nil
    hook_lines()
  elseif trace.events > MOST_EVENTS then
    stop_trace()
  end
end

-- Adds the lines since the last change of function to that function's count.
local function count_lines(counted)
  if not counted.seen then return end
  counted.lines[counted.running] = (counted.lines[counted.running] or 0) + counted.events - counted.since
end

function on_line(_, number)
  if not trace then return debug.sethook() end
  local running = getinfo(2, "f").func
  if running ~= trace.running then
    if functions[running] == nil then
      local is_read, source = pcall(source_named, getinfo(2, "S").source)
      functions[running] = is_read and source
    end
    local source = functions[running]
    if source then trace.ran[source] = trace.ran[source] or {} end
    count_lines(trace)
    trace.running, trace.seen, trace.since = running, source and trace.ran[source], trace.events
  end
  trace.events = trace.events + 1
  if trace.seen then trace.seen[number] = trace.events end
  if trace.events > MOST_EVENTS then stop_trace() end
end

-- LuaJIT calls no hook from compiled code. So the functions that were traced stay interpreted, as far as that is cheap.
-- The others lose their compiled code before each trace.
local function keep_interpreted(lines_by_function)
  for running, lines in pairs(jit and lines_by_function or {}) do
    if not interpreted[running] and interpreted_lines + lines <= MOST_INTERPRETED then
      interpreted[running], interpreted_lines = true, interpreted_lines + lines
      jit.off(running)
    elseif not interpreted[running] then
      busy[running] = true
    end
  end
end

local function last_write(ran)
  local place, latest = nil, 0
  for source, seen in pairs(ran) do
    source.writes = source.writes or {}
    for number, time in pairs(seen) do
      if source.writes[number] == nil then source.writes[number] = writes_position(source.text[number]) end
      if source.writes[number] and time > latest then place, latest = source.path .. ":" .. number, time end
    end
  end
  return place
end

-- Puts a trace's lines in the move's line of the log.
local function finish_trace(done, mover, line)
  if done.gate then
    -- The function did not begin again: it has the game's loop in it, or is made anew each frame.
    mover.is_in_loop = true
    return
  end
  count_lines(done)
  keep_interpreted(done.lines)
  local source, some_file = last_write(done.ran), next(done.ran)
  mover.has_gate = mover.has_gate or source or mover.level == MOST_LEVELS or (some_file and #some_file.text == 0)
  if mover.has_gate then
    line.ran, line.source = id_of_set(done.ran), line.source or source
  elseif line.from[1] ~= line.to[1] or line.from[2] ~= line.to[2] then
    -- The box moved outside the trace. The call may be in a small function of its own, so its caller is tried next.
    mover.level = mover.level + 1
  end
end

local function start_trace(mover)
  -- Code that was compiled before the first traces would never be seen.
  if jit and not mover.has_gate and mover.flushes < 2 * MOST_LEVELS then
    mover.flushes = mover.flushes + 1
    jit.flush()
  end
  trace = {mover = mover, events = 0, since = 0, ran = {}, lines = {}, gate = not mover.is_in_loop and mover.gate}
  if trace.gate then debug.sethook(on_call, "c") else hook_lines() end
end

local function mover_of(box, caller)
  local name = tostring(box) .. caller.source .. caller.currentline
  if not movers[name] then
    if mover_count == MOST_MOVERS then movers, mover_count, traced_on = {}, 0, {} end
    movers[name], mover_count = {level = 0, flushes = 0, frame = frame}, mover_count + 1
  end
  return movers[name]
end

-- `level` is that of the game's call, as this function's caller counts. Gives the mover to trace next, if any.
local function add_lines(line, done, level)
  local caller = getinfo(level + 1, "Sl")
  local source = caller and source_named(caller.source)
  if not source then return end
  if engine or debug.gethook() then -- There is one hook, and a debugger may have it.
    line.source = line.source or source.path .. ":" .. caller.currentline
    return
  end
  local mover = mover_of(line.box, caller)
  if done and done.mover == mover then finish_trace(done, mover, line) end
  local gate = getinfo(level + 1 + mover.level % MOST_LEVELS, "f")
  mover.line, mover.gate = line, gate and gate.func
  if mover.frame == frame then
    frame = frame + 1
    credit = math.min(credit + EVENTS_A_FRAME - interpreted_lines / LINES_AN_EVENT, MOST_CREDIT)
  end
  mover.frame = frame
  -- The mover that came after this one last time is likely to be the next again.
  if last_mover then last_mover.next = mover end
  last_mover = mover
  return mover.next and mover.next.line and picks(mover.next) and mover.next
end

--- Logs the map. Call it again for each level. `cell(col, row)` counts from 0, and may also give the name
--- of a shape, such as "up45". Options: level, origin, outside, shapes, anchor, habits, tolerance, trace.
function tilescope.map(cols, rows, tile_w, tile_h, cell, options)
  options = options or {}
  local lines, placed = {}, {}
  for row = 0, rows - 1 do
    local symbols = {}
    for col = 0, cols - 1 do
      local known, answer = pcall(cell, col, row)
      if not known then warn("a cell is unknown", answer) end
      local character, shape = symbol(not known and "?" or answer)
      symbols[col + 1] = character
      if shape then placed[#placed + 1] = {col, row, shape} end
    end
    lines[row + 1] = table.concat(symbols)
  end
  mapped = true
  if options.trace ~= nil then is_tracing = options.trace and OWN_SOURCE ~= nil end
  map_line = {
    tilescope = 1, engine = engine, level = options.level and tostring(options.level), anchor = options.anchor,
    habits = filled(options.habits), tolerance = options.tolerance,
    map = {
      tile = {tile_w, tile_h}, origin = options.origin, outside = options.outside, rows = lines,
      shapes = filled(options.shapes), placed = filled(placed),
    },
  }
  write(map_line)
end

--- Logs that a box at (x, y) was to move by (dx, dy), and ended at (to_x, to_y). `extras` may have any other
--- key of a logged move, such as box, radius or skip. Its `solids` are {x=, y=, w=, h=, dx=, dy=, one_way=, radius=}.
function tilescope.move(x, y, w, h, dx, dy, to_x, to_y, extras)
  local done = trace and stop_trace()
  local line = {}
  for key, value in pairs(extras or {}) do line[key] = value end
  line.from, line.size, line.move, line.to = {x, y}, {w, h}, {dx, dy}, {to_x, to_y}
  line.values = plain_values(line.values)
  if line.solids then
    line.solids = {}
    for i, solid in ipairs(extras.solids) do
      line.solids[i] = {
        at = {solid.x, solid.y}, size = {solid.w, solid.h}, move = {solid.dx or 0, solid.dy or 0},
        one_way = solid.one_way, radius = solid.radius,
      }
    end
  end
  line.last_velocity = line.last_velocity or velocities[line.box or "player"]
  velocities[line.box or "player"] = nil
  local is_traced, next_mover = true, nil
  if is_tracing and file ~= false then is_traced, next_mover = pcall(add_lines, line, done, CALLER_LEVEL + 1) end
  if not is_traced then warn("tracing failed", next_mover) end
  write(line)
  poll_bookmark_key()
  if is_traced and next_mover then start_trace(next_mover) end
end

--- Notes a box's velocity as the frame ends, which shows a jump that is wiped before the next move.
function tilescope.end_frame(vx, vy, box)
  if math.abs(vx + vy) < math.huge then velocities[box or "player"] = {vx, vy} end
end

--- Logs that one cell has changed.
function tilescope.set(col, row, cell)
  write({set = {{col, row, symbol(cell)}}})
  local rows = map_line and map_line.map.rows or {}
  if rows[row + 1] and col >= 0 and col < #rows[row + 1] then
    rows[row + 1] = rows[row + 1]:sub(1, col) .. symbol(cell) .. rows[row + 1]:sub(col + 2)
  end
end

--- Logs a bookmark.
function tilescope.mark(text)
  write({mark = tostring(text or "mark")})
end

local function log_blank_map(world)
  local left, top, right, bottom = 0, 0, 1, 1
  for _, item in ipairs((world:getItems())) do
    local x, y, w, h = world:getRect(item)
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x + w), math.max(bottom, y + h)
  end
  local tile = math.max(32, math.ceil(math.max(right - left, bottom - top) / 512))
  local cols, rows = math.ceil((right - left) / tile), math.ceil((bottom - top) / tile)
  tilescope.map(cols, rows, tile, tile, function() return false end, {origin = {left, top}})
  mapped = world
end

-- The game's call of world:move or world:check, past this file and bump.lua's own call of check.
local function place_of_bump_call(world)
  for level = 2, 8 do
    local caller = getinfo(level, "Slf")
    local source = caller and caller.func ~= world.move and source_named(caller.source)
    if source then return source.path .. ":" .. caller.currentline end
  end
end

local has_held = setmetatable({}, {__mode = "k"}) -- The items that a filter has ever made solid.

-- Whether the box goes sideways into two such items that lie one on the other, as a platform's do not.
local function enters_wall(world, answers, x, y, w, h, to_x)
  local is_edge = {}
  for _, near in ipairs(answers) do
    local left, top, width, height = world:getRect(near.item)
    local is_entered = (x + w <= left and to_x + w > left) or (x >= left + width and to_x < left + width)
    if is_entered and not near.response and has_held[near.item] and top < y + h and top + height > y then
      if is_edge[top] or is_edge[top + height] then return true end
      is_edge[top], is_edge[top + height] = true, true
    end
  end
  return false
end

-- The filter's first condition, whose text is logged too.
local function place_of_test(filter)
  local info = getinfo(filter, "S")
  local source = source_named(info.source)
  if not source then return nil end
  local found = info.linedefined
  for number = info.lastlinedefined, info.linedefined, -1 do
    if (source.text[number] or ""):match("^%s*if%A") then found = number end
  end
  log_text(source, {found})
  return source.path .. ":" .. found
end

-- `answers` has what the game's filter said of each item that bump found near the move.
local function log_bump_move(world, item, options, filter, answers, goal_x, goal_y, to_x, to_y, hits)
  local extras = {box = options.box, values = options.values and options.values(), solids = {}}
  extras.source = is_tracing and place_of_bump_call(world) or nil
  for _, near in ipairs(answers) do
    local x, y, w, h = world:getRect(near.item)
    if near.response == "slide" then
      table.insert(extras.solids, {x = x, y = y, w = w, h = h})
      has_held[near.item] = true
    end
  end
  for _, hit in ipairs(hits) do
    if hit.type ~= "slide" and hit.type ~= "cross" then extras.skip = "the response " .. hit.type end
  end
  if mapped ~= true and mapped ~= world then log_blank_map(world) end
  local x, y, w, h = world:getRect(item)
  if enters_wall(world, answers, x, y, w, h, to_x) then
    extras.drawn = {origin = {node = "wall"}, met = {to_x - x, 0}, missed_by = "filter"}
    extras.source = is_tracing and place_of_test(filter) or nil
  end
  tilescope.move(x, y, w, h, goal_x - x, goal_y - y, to_x, to_y, extras)
end

--- Logs each world:move and world:check of an item of bump.lua, with the items that it slides against.
--- Options: box, and the function `values`.
function tilescope.bump(world, item, options)
  local check = assert(world.check, "not a world of bump.lua")
  engine = "bump"
  if map_line and not map_line.engine then
    map_line.engine = engine
    write(map_line)
  end
  function world.check(self, moved, goal_x, goal_y, filter)
    if moved ~= item then return check(self, moved, goal_x, goal_y, filter) end
    local answers, asked = {}, {}
    local to_x, to_y, hits, count = check(self, item, goal_x, goal_y, function(_, other)
      local response = not filter and "slide" or filter(item, other)
      if not asked[other] then table.insert(answers, {item = other, response = response}) end
      asked[other] = true
      return response
    end)
    local done, problem = pcall(log_bump_move, self, item, options or {}, filter, answers, goal_x, goal_y, to_x, to_y,
      hits)
    if not done then warn("bump failed", problem) end
    return to_x, to_y, hits, count
  end
end

-- No mistake in a call reaches the game.
for name, call in pairs(tilescope) do
  tilescope[name] = function(...)
    local done, problem = pcall(call, ...)
    if not done then warn(name .. " failed", problem) end
  end
end

return tilescope
