-- Plays a LÖVE game for Tilescope, in place of its conf.lua. It follows plan.txt in the folder TILESCOPE_RUN, and
-- writes report.txt there. docs/internals/explore.md has their formats.

local driver = {}
package.loaded.tilescope_driver = driver

local PATIENCE = 1200 -- Frames in which the game has to log a move.
local FRAMES_A_REPORT = 64
local STEP = 1 / 60
local TITLE_KEYS = {"return", "space"}

local folder = os.getenv("TILESCOPE_RUN")
local report = assert(io.open(folder .. "/report.txt", "wb"))
local settings, steps, keys = {}, {}, {}
for line in io.lines(folder .. "/plan.txt") do
  local words = {}
  for word in line:gmatch("[^\t]+") do words[#words + 1] = word end
  if words[1] == "hold" then
    steps[#steps + 1] = {frames = tonumber(words[2]), keys = {unpack(words, 3)}}
  elseif words[1] == "keys" then
    keys = {unpack(words, 2)}
  else
    settings[words[1]] = words[2]
  end
end

local held = {}
local frame, waited, step = -1, 0, 1 -- The plan begins after the game's first move.
local has_moved = false
local now = 1
local seed_lua, seed_love = math.randomseed, nil

local function say(...)
  report:write(table.concat({...}, "\t"), "\n")
  report:flush()
end

local function reseed()
  seed_lua(tonumber(settings.seed))
  if seed_love then seed_love(tonumber(settings.seed)) end
end

local function has(list, wanted)
  for _, item in ipairs(list) do
    if item == wanted then return true end
  end
  return false
end

-- STI gives each wall of bump.lua its layer. That tells which file is being played, and so which has the art.

local layer_files = setmetatable({}, {__mode = "k"}) -- Each has the map, and the path that it was loaded from.
local bump_world

local function watch_tiled_files()
  local load = love.filesystem.load
  function love.filesystem.load(path, ...)
    local chunk, problem = load(path, ...)
    if not (chunk and (love.filesystem.read(path, 200) or ""):find("luaversion = ")) then return chunk, problem end
    return function()
      local map = chunk()
      for _, layer in ipairs(map.layers) do layer_files[layer] = {map = map, path = path:gsub("^/", "")} end
      return map
    end
  end
end

local function tiled_file()
  for _, item in ipairs(bump_world and bump_world:getItems() or {}) do
    local file = type(item) == "table" and layer_files[rawget(item, "layer") or false]
    if file and file.map.offsetx == 0 and file.map.offsety == 0 then return file.path end
  end
end

--- The kit calls this as it is loaded, and writes its lines with the result.
function driver.attach(write, kit)
  local bump = kit.bump
  function kit.bump(world, ...)
    bump_world = world
    return bump(world, ...)
  end
  return function(line)
    if line.map then line.level = line.level or tiled_file() end
    if not line.move then return write(line) end
    waited = 0
    if not has_moved then
      has_moved = true
      reseed()
      say("player", settings.player or "player", "", 0)
    end
    line.frame = frame
    if frame >= tonumber(settings.from or 0) then write(line) end
  end
end

local function press(wanted)
  for _, key in ipairs(held) do
    if not has(wanted, key) then love.event.push("keyreleased", key, key) end
  end
  for _, key in ipairs(wanted) do
    if not has(held, key) then love.event.push("keypressed", key, key, false) end
  end
  held = wanted
end

-- They are nil once there is nothing more to play.
local function planned_keys()
  if not has_moved then return waited <= PATIENCE and {} or nil end
  while steps[step] and steps[step].frames == 0 do step = step + 1 end
  if not steps[step] then return nil end
  steps[step].frames = steps[step].frames - 1
  return steps[step].keys
end

local function record_keys()
  local down = {}
  for _, key in ipairs(keys) do
    if love.keyboard.isDown(key) then down[#down + 1] = key end
  end
  if has_moved and table.concat(down, " ") ~= table.concat(held, " ") then
    say("keys", frame, unpack(down))
    held = down
  end
end

local function next_frame()
  now = now + STEP
  if has_moved then frame = frame + 1 end
  waited = waited + 1
  if math.max(frame, waited) % FRAMES_A_REPORT == 0 then say("frames", math.max(frame, 0)) end
  if settings.record then return record_keys() end
  local wanted = planned_keys()
  -- A title screen, or one that says that the game is over, mostly waits for one of them.
  if wanted then return press(waited % 20 == 19 and {TITLE_KEYS[math.floor(waited / 20) % 2 + 1]} or wanted) end
  say("frames", math.max(frame, 0))
  say("done")
  os.exit(0)
end

-- With no window there is no love.graphics. Its stand-in draws nothing, but knows the sizes that a game may ask for.

local function blank(known)
  return setmetatable(known, {__index = function(_, name)
    if type(name) ~= "string" then return nil end
    if name:match("^new") or name == "getFont" then return function() return blank({}) end end
    if name:match("^get") then return function() return 1, 1, 1, 1 end end
    return name:match("^%l") and function() end or nil
  end})
end

local function sized(size, more)
  more = more or {}
  more.getWidth = function() return size[1] end
  more.getHeight = function() return size[2] end
  more.getDimensions = function() return size[1], size[2] end
  more.getPixelWidth, more.getPixelHeight, more.getPixelDimensions = more.getWidth, more.getHeight, more.getDimensions
  return blank(more)
end

local function fake_graphics(window)
  love.graphics = sized(window, {
    newImage = function(source)
      local is_data = type(source) == "userdata" and source:typeOf("ImageData")
      return sized({(is_data and source or love.image.newImageData(source)):getDimensions()})
    end,
    newCanvas = function(width, height) return sized({width or window[1], height or window[2]}) end,
    newQuad = function(x, y, width, height) return blank({getViewport = function() return x, y, width, height end}) end,
  })
  local function set_mode(width, height)
    window[1], window[2] = width, height
    return true
  end
  love.window = blank({
    setMode = set_mode, updateMode = set_mode,
    getMode = function() return window[1], window[2], {} end,
    getDesktopDimensions = function() return 1920, 1080 end,
    hasFocus = function() return true end,
  })
end

local function fake_clock()
  local real_time, real_sleep = love.timer.getTime, love.timer.sleep
  local due = real_time()
  function love.timer.step()
    if settings.window then
      real_sleep(math.max(due - real_time(), 0))
      due = math.max(due, real_time() - STEP) + STEP
    end
    return STEP
  end
  function love.timer.getDelta() return STEP end
  function love.timer.getTime() return now end
  function love.timer.sleep() end
end

local function fake_keyboard()
  love.keyboard = love.keyboard or blank({})
  function love.keyboard.isDown(...)
    for _, key in ipairs(type(...) == "table" and ... or {...}) do
      if has(held, key) then return true end
    end
    return false
  end
  love.keyboard.isScancodeDown = love.keyboard.isDown
end

local window = {800, 600}

-- LÖVE has loaded its modules by now.
function package.preload.main()
  if not settings.window then fake_graphics(window) end
  if not settings.record then fake_keyboard() end
  if love.timer then fake_clock() end
  if love.math then
    seed_love = love.math.setRandomSeed
    function love.math.setRandomSeed() end
  end
  rawset(math, "randomseed", function() end)
  reseed()
  watch_tiled_files()
  local pump = love.event.pump
  function love.event.pump()
    pump()
    next_frame()
  end
  assert(love.filesystem.load("main.lua"))()
end

function love.errorhandler(message)
  io.stderr:write("Error: ", tostring(message), "\n")
  os.exit(1)
end

if love.filesystem.getInfo("tilescope_conf.lua") then require("tilescope_conf") end
local own_conf = love.conf

function love.conf(conf)
  if own_conf then own_conf(conf) end
  if settings.window then return end
  if conf.window then window = {conf.window.width, conf.window.height} end
  conf.window, conf.modules.window, conf.modules.graphics = false, false, false
end
