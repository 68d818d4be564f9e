-- Frozen: a module that the script beside it requires.
return function(at, origin, tile) return math.floor((at - origin) / tile) end
