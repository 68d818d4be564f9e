// Where a box fits.
#pragma once

#include "tilescope/map.hpp"
#include "tilescope/solid.hpp"

namespace tilescope {

/// Whether `box` overlaps no solid tile, piece or `?` without a shape, and none of the solids where its move
/// ends, by more than rounding. Touching is free, and so is all that is one-way.
bool is_free(const Map& map, const Box& box, Solids solids);
inline bool is_free(const Map& map, const Box& box) {
  return !map.any(map.covered(box), flag::wall) ||
         ((map.has_shapes() || box.radius > 0) && is_free(map, box, {}));
}

/// The free top-left corner nearest to that of `box`, by |dx| + |dy|, at most `reach` pixels away on each
/// axis; nothing if there is none. A free box gets its own position. Ties go to the least |dx|, then left,
/// then up. The way there may lead through walls.
std::optional<Vec2> nearest_free(const Map& map, const Box& box, Vec2 reach);
std::optional<Vec2> nearest_free(const Map& map, const Box& box, Vec2 reach, Solids solids);

}  // namespace tilescope
