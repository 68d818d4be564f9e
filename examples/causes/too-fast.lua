-- A solver with the flaw `too-fast`.
local tiles = require("tiles")

-- Only the place where each half of the move ends is looked at.
return tiles.solver(tiles.wall_in)
