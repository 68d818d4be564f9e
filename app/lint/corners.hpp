// The corners of a level that stick out. A lip and the mouth of an opening are each at one.
#pragma once

#include "scene/solids.hpp"

namespace tilescope {

struct Corner {
  Vec2 point;
  Vec2 outward;  ///< 1 or -1 on each axis.
};

/// Those of shapes and solids, and those of whole tiles that touch a shape or are near a solid.
std::vector<Corner> corners_near_shapes(const Map& map, const SceneSolids& solids);
/// Those with only whole tiles around.
std::vector<Corner> plain_corners(const Map& map);

}  // namespace tilescope
