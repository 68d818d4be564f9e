// The test for snagging: is there a tile that could have stopped the box?
#include "judged_step.hpp"

namespace tilescope::detail {
namespace {

struct Interval {
  double low;
  double high;
};

/// The positions between start and result, and on to the target if the result is as good as there.
Interval travelled(const JudgedStep& step, Axis axis) {
  const bool arrived = std::abs(step.result[axis] - step.target[axis]) <= step.tolerance;
  const double target = arrived ? step.target[axis] : step.result[axis];
  return {std::min({step.start[axis], step.result[axis], target}),
          std::max({step.start[axis], step.result[axis], target})};
}

/// Tries the smallest spans that the shrunk box covers in `positions`: the first, and each one just after
/// it has left a cell.
template <class Function>
bool any_least_span(const JudgedStep& step, Axis axis, Interval positions, Function accept) {
  if (accept(step.shrunk_span(axis, positions.low))) return true;
  const Ruler& ruler = step.map.ruler(axis);
  const double inset = step.inset[axis];
  const double side = step.size[axis] - 2 * inset;
  const Index last = ruler.cell_at(positions.high + inset);
  for (Index cell = ruler.cell_at(positions.low + inset) + 1; cell <= last; ++cell) {
    if (accept(ruler.overlapped(ruler.line(cell), ruler.line(cell) + side))) return true;
  }
  return false;
}

bool fits_somewhere(const JudgedStep& step, const Pair<Interval>& positions) {
  return any_least_span(step, Axis::x, positions.x, [&](Span cols) {
    return any_least_span(step, Axis::y, positions.y, [&](Span rows) {
      return !step.map.any({cols, rows}, flag::wall);
    });
  });
}

bool has_exposed_face(const JudgedStep& step, Cell cell, Direction face) {
  const unsigned flags = step.map.flags(cell);
  if ((flags & bit(face)) == 0) return false;
  if ((flags & flag::wall) != 0 || cell.y >= step.first_one_way_row()) return true;
  return step.spares_sunk_feet && !step.ignore_one_way &&
         cell.y > step.shrunk_span(Axis::y, step.start.y).last;
}

}  // namespace

std::optional<Cell> tile_that_stops(const JudgedStep& step, Axis axis, double margin) {
  const Axis side = other(axis);
  const bool positive = step.target[axis] > step.start[axis];
  const Direction face = direction_on(axis, !positive);
  const Interval along = travelled(step, axis);
  const Interval across = travelled(step, side);
  const Ruler& lines = step.map.ruler(axis);
  const Ruler& side_lines = step.map.ruler(side);
  const double to_edge = positive ? step.size[axis] : 0;
  // How far before and after the place of touching the box may be. A skin stops it early.
  const double below = step.tolerance + (positive ? step.skin : 0);
  const double above = step.tolerance + (positive ? 0 : step.skin);

  // Exposed faces exist only in the map and right around it.
  const Span reached{lines.cell_before(along.low + to_edge - above) + 1,
                     lines.cell_at(along.high + to_edge + below)};
  const Span beside = side_lines.overlapped(across.low - margin, across.high + step.size[side] + margin);
  const CellRange faces = intersection(oriented(axis, reached, beside), grown(step.map.cells(), 1));

  for (Index done = 0; done < faces[axis].count(); ++done) {
    // The likeliest face is the one at the result.
    const Index line = positive ? faces[axis].last - done : faces[axis].first + done;
    const double touching = lines.line(line) - to_edge;
    const Interval near{std::max(along.low, touching - below), std::min(along.high, touching + above)};
    for (Index index = faces[side].first; index <= faces[side].last; ++index) {
      const Cell cell = oriented(axis, positive ? line : line - 1, index);
      if (!has_exposed_face(step, cell, face)) continue;
      const Interval facing{std::max(across.low, side_lines.line(index) - step.size[side] - margin),
                            std::min(across.high, side_lines.line(index + 1) + margin)};
      if (fits_somewhere(step, oriented(axis, near, facing))) return cell;
    }
  }
  return std::nullopt;
}

}  // namespace tilescope::detail
