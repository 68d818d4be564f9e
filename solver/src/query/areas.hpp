// What lies in the area that a move covers.
#pragma once

#include "tilescope/map.hpp"
#include "tilescope/step.hpp"

namespace tilescope::detail {

inline CellRange cells_in(const Map& map, const Bounds& area) {
  return per_axis([&](Axis axis) { return map.ruler(axis).overlapped(area.low[axis], area.high[axis]); });
}
/// The area that a box of `size` covers at these positions, grown by `margin`.
inline Bounds area_covered(const Bounds& positions, Vec2 size, double margin) {
  return grown(Bounds{positions.low, positions.high + size}, {margin, margin});
}
/// Whether the solid touches `area` anywhere on its move.
inline bool passes_through(const Solid& solid, const Bounds& area) {
  return touches(hull(bounds_of(solid.box), bounds_of(solid.moved())), area);
}
inline bool has_solid_in(const Step& step, const Bounds& area) {
  return std::any_of(step.solids.begin(), step.solids.end(),
                     [&](const Solid& solid) { return passes_through(solid, area); });
}

}  // namespace tilescope::detail
