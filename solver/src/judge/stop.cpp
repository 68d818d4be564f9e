// The test for snagging: is there a tile that could have stopped the box?
#include "trial.hpp"

namespace tilescope::detail {
namespace {

struct Interval {
  double low;
  double high;
};

/// The positions between start and result, and on to the target if the result is as good as there.
Interval travelled(const Trial& trial, Axis axis) {
  const bool arrived = std::abs(trial.result[axis] - trial.target[axis]) <= trial.tolerance;
  const double target = arrived ? trial.target[axis] : trial.result[axis];
  return {std::min({trial.start[axis], trial.result[axis], target}),
          std::max({trial.start[axis], trial.result[axis], target})};
}

/// Tries the smallest spans that the shrunk box covers in `positions`: the first, and each one just after
/// it has left a cell.
template <class Function>
bool any_least_span(const Trial& trial, Axis axis, Interval positions, Function accept) {
  if (accept(trial.shrunk_span(axis, positions.low))) return true;
  const Ruler& ruler = trial.map.ruler(axis);
  const double inset = trial.inset[axis];
  const double side = trial.size[axis] - 2 * inset;
  const Index last = ruler.cell_at(positions.high + inset);
  for (Index cell = ruler.cell_at(positions.low + inset) + 1; cell <= last; ++cell) {
    if (accept(ruler.overlapped(ruler.line(cell), ruler.line(cell) + side))) return true;
  }
  return false;
}

bool fits_somewhere(const Trial& trial, const Pair<Interval>& positions) {
  return any_least_span(trial, Axis::x, positions.x, [&](Span cols) {
    return any_least_span(trial, Axis::y, positions.y, [&](Span rows) {
      return !trial.map.any({cols, rows}, flag::wall);
    });
  });
}

bool has_exposed_face(const Trial& trial, Cell cell, Direction face) {
  const unsigned flags = trial.map.flags(cell);
  return (flags & bit(face)) != 0 && ((flags & flag::wall) != 0 || cell.y >= trial.first_one_way_row());
}

}  // namespace

bool stop_is_excused(const Trial& trial, Axis axis) {
  const Axis side = other(axis);
  const bool positive = trial.target[axis] > trial.start[axis];
  const Direction face = direction_on(axis, !positive);
  const Interval along = travelled(trial, axis);
  const Interval across = travelled(trial, side);
  const Ruler& lines = trial.map.ruler(axis);
  const Ruler& side_lines = trial.map.ruler(side);
  const double to_edge = positive ? trial.size[axis] : 0;

  // Exposed faces exist only in the map and right around it.
  const Span reached{lines.cell_before(along.low + to_edge - trial.tolerance) + 1,
                     lines.cell_at(along.high + to_edge + trial.tolerance)};
  const Span beside = side_lines.overlapped(across.low, across.high + trial.size[side]);
  const CellRange faces = intersection(oriented(axis, reached, beside), grown(trial.map.cells(), 1));

  for (Index done = 0; done < faces[axis].count(); ++done) {
    // The likeliest face is the one at the result.
    const Index line = positive ? faces[axis].last - done : faces[axis].first + done;
    const double touching = lines.line(line) - to_edge;
    const Interval near{std::max(along.low, touching - trial.tolerance),
                        std::min(along.high, touching + trial.tolerance)};
    for (Index index = faces[side].first; index <= faces[side].last; ++index) {
      if (!has_exposed_face(trial, oriented(axis, positive ? line : line - 1, index), face)) continue;
      const Interval facing{std::max(across.low, side_lines.line(index) - trial.size[side]),
                            std::min(across.high, side_lines.line(index + 1))};
      if (fits_somewhere(trial, oriented(axis, near, facing))) return true;
    }
  }
  return false;
}

}  // namespace tilescope::detail
