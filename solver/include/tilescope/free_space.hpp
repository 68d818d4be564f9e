// Where a box fits.
#pragma once

#include "tilescope/map.hpp"

namespace tilescope {

/// Whether `box` overlaps no solid or `?` tile by more than the rounding slack. Touching is free, and so are
/// one-way tiles.
inline bool is_free(const Map& map, const Box& box) {
  return !map.any(map.covered(box), flag::wall);
}

/// The free top-left corner nearest to that of `box`, by |dx| + |dy|, at most `reach` pixels away on each
/// axis; nothing if there is none. A free box gets its own position. Ties go to the least |dx|, then left,
/// then up. The way there may lead through walls.
std::optional<Vec2> nearest_free(const Map& map, const Box& box, Vec2 reach);

}  // namespace tilescope
