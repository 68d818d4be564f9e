// Where a box fits.
#pragma once

#include "tilescope/map.hpp"

namespace tilescope {

/// Whether the box overlaps no solid tile by more than the rounding slack.
inline bool is_free(const Map& map, const Box& box) {
  return !map.any(map.covered(box), flag::wall);
}

/// The free position of least |dx| + |dy| within `reach` on each axis; then least |dx|, left, up.
std::optional<Vec2> nearest_free(const Map& map, const Box& box, Vec2 reach);

}  // namespace tilescope
