-- Makes Lua 5.2 safe to run in the page's own process, and as like LuaJIT as a solver needs.
-- luacheck: std max, ignore 121 122
local folder, print_text, restore_watch = ...
local select, tostring, type, error, concat = select, tostring, type, error, table.concat
local rawget, rawset = rawget, rawset

local function lacks(name)
  return function() error(name .. " needs the desktop program", 2) end
end

local function joined(separator, ...)
  local parts = {}
  for index = 1, select("#", ...) do parts[index] = tostring((select(index, ...))) end
  return concat(parts, separator)
end

local output = {flush = function() end, setvbuf = function() end}
function output:write(...)
  print_text(joined("", ...))
  return self
end

function print(...) print_text(joined("\t", ...) .. "\n") end

io = {stdout = output, stderr = output, flush = output.flush, write = function(...) return output:write(...) end}
for _, name in ipairs({"open", "lines", "read", "popen"}) do io[name] = lacks("io." .. name) end
for _, name in ipairs({"exit", "execute", "remove", "rename", "tmpname"}) do os[name] = lacks("os." .. name) end
package.loaded.io, package.cpath, package.path, package.loadlib, debug.debug = io, "", "", nil, nil
package.preload.ffi = function() error("LuaJIT's ffi needs the desktop program", 3) end

-- On the desktop, a script runs in its own folder.
local load_file, assert = loadfile, assert
function loadfile(name) return load_file(folder .. "/" .. name, "t") end
function dofile(name) return assert(loadfile(name))() end

local set_hook = debug.sethook
function debug.sethook(...)
  set_hook(...)
  restore_watch(...)
end
function debug.gethook() end

-- A finalizer runs without hooks, so a loop in one could not be stopped. LuaJIT calls none for a table.
local function without_finalizer(set)
  return function(value, metatable)
    local finalizer = type(metatable) == "table" and rawget(metatable, "__gc")
    if not finalizer then return set(value, metatable) end
    rawset(metatable, "__gc", nil)
    set(value, metatable)
    rawset(metatable, "__gc", finalizer)
    return value
  end
end
setmetatable, debug.setmetatable = without_finalizer(setmetatable), without_finalizer(debug.setmetatable)
