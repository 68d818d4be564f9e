// The facts of one judged step, shared by the judge's tests.
#pragma once

#include "tilescope/judge.hpp"

namespace tilescope::detail {

struct JudgedStep {
  const Map& map;
  Vec2 start;
  Vec2 target;
  Vec2 result;
  Vec2 size;
  double tolerance = 0;
  Vec2 inset;  ///< How much the shrunk box loses on each side.
  bool ignore_one_way = false;

  Span shrunk_span(Axis axis, double position) const {
    return map.ruler(axis).overlapped(position + inset[axis], position + size[axis] - inset[axis]);
  }

  CellRange shrunk_cells(Vec2 position) const {
    return {shrunk_span(Axis::x, position.x), shrunk_span(Axis::y, position.y)};
  }

  /// One-way tops count from this row down: those that the start's real bottom was at or above.
  Index first_one_way_row() const {
    return ignore_one_way ? INT64_MAX : map.ruler(Axis::y).covered(start.y, size.y).last + 1;
  }
};

/// Whether the shrunk box can get from its cells at the start to those at the result without turning back.
bool has_clear_path(const JudgedStep& step, const CellRange& from, const CellRange& to);

/// Whether a tile accounts for the box stopping short on `axis`.
bool stop_is_excused(const JudgedStep& step, Axis axis);

}  // namespace tilescope::detail
