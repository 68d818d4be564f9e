// The corners of a level that stick out. A lip and the mouth of an opening are each at one.
#pragma once

#include "scene/solids.hpp"

namespace tilescope {

/// Calls `visit(Cell)` for each cell that has one of the flags, and is quick to pass over the rest.
template <class Function>
void for_each_cell_with(const Map& map, unsigned flags, Function visit) {
  const std::uint8_t* held = map.data().data();
  const Cell size = map.size();
  for (Index row = 0; row < size.y; ++row, held += size.x) {
    for (Index col = 0; col < size.x; ++col) {
      if ((held[col] & flags) != 0) visit(Cell{col, row});
    }
  }
}

struct Corner {
  Vec2 point;
  Vec2 outward;  ///< 1 or -1 on each axis.
};

/// Those of shapes and solids, and those of whole tiles that touch a shape or are near a solid.
std::vector<Corner> corners_near_shapes(const Map& map, const SceneSolids& solids);
/// Those with only whole tiles around.
std::vector<Corner> plain_corners(const Map& map);

}  // namespace tilescope
