// Holes in a surface: tiles that are drawn like the ground in line with them, and have no collision.
#pragma once

#include "lint/inspection.hpp"

namespace tilescope {

struct Hole {
  Owner tile;
  Direction facing = Direction::up;  ///< The side of it that is in the open.
  /// Its tile is a wall nearly everywhere else, so it is the cell that lacks something.
  bool is_exception = false;
  /// Its tile serves as fill or as a backdrop elsewhere, so it is the wrong tile for this cell.
  bool is_misplaced = false;
  bool is_sure = false;
  const LevelLayer* shaped_layer = nullptr;  ///< A physics layer outside the mask on which it has a shape.
};

/// Nothing if no layer of walls has its art.
std::optional<std::vector<Hole>> find_holes(Inspection& at);

}  // namespace tilescope
