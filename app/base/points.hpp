// Cells as points, and points against boxes.
#pragma once

#include <algorithm>

#include "tilescope/geometry.hpp"

namespace tilescope {

inline Vec2 as_vec(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

/// Where a cell is in a list of the range's cells, row by row.
inline std::size_t cell_offset(const CellRange& range, Cell cell) {
  return static_cast<std::size_t>((cell.y - range.y.first) * range.x.count() + cell.x - range.x.first);
}

inline Vec2 divided(Vec2 point, Vec2 size) {
  return {point.x / size.x, point.y / size.y};
}

inline Vec2 nearest_point(const Box& box, Vec2 to) {
  return per_axis([&](Axis axis) { return std::clamp(to[axis], box.at[axis], box.end()[axis]); });
}

inline bool holds(const Box& box, Vec2 point) {
  return point.x >= box.at.x && point.x <= box.end().x && point.y >= box.at.y && point.y <= box.end().y;
}

}  // namespace tilescope
