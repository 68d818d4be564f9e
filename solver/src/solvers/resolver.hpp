// What the solvers that move first and push out afterwards have in common. They use plain arithmetic
// with no rounding slack, as the games that they stand for do.
#pragma once

#include "tilescope/solver.hpp"

namespace tilescope::detail {

/// What one-way tiles do in a pass. A pass on x skips them.
enum class OneWay : std::uint8_t { pushes, skipped };

constexpr OneWay one_way_in_pass(Axis axis) {
  return axis == Axis::x ? OneWay::skipped : OneWay::pushes;
}

/// The box of one step as it is moved and pushed.
struct Resolver {
  const Map& map;
  const Step& step;
  Trace* trace = nullptr;
  Box box = step.box;
  Sides blocked = 0;

  template <class Kind>
  void record(const Kind& event) const {
    if (trace != nullptr) [[unlikely]] {
      trace->emplace_back(event);
    }
  }

  void move_by(Vec2 move) {
    record(event::Moved{box, move});
    box.at = box.at + move;
  }

  bool is_one_way(Cell cell) const { return (map.flags(cell) & flag::one_way) != 0; }

  /// Calls `visit` for the tiles of `cells` that take part, row by row.
  template <class Function>
  void for_each_wall(const CellRange& cells, OneWay one_way, Function visit) const {
    record(event::Visited{cells});
    if (!map.any(cells, flag::wall | flag::one_way)) return;
    for_each_cell(cells, [&](Cell cell) {
      const unsigned flags = map.flags(cell);
      if ((flags & flag::wall) != 0 || ((flags & flag::one_way) != 0 && admits_one_way(cell, one_way)))
        visit(cell);
    });
  }

  bool still_overlaps(Cell cell) const {
    if (contains(map.overlapped(box), cell)) return true;
    record(event::Skipped{cell, event::SkipReason::no_longer_overlapped});
    return false;
  }

  /// The coordinate that puts the box flush with the face of `cell` that points in `direction`.
  double flush_with(Cell cell, Direction direction) const {
    const Axis axis = axis_of(direction);
    const Ruler& ruler = map.ruler(axis);
    return is_positive(direction) ? ruler.line(cell[axis] + 1) : ruler.line(cell[axis]) - box.size[axis];
  }

  void push(Cell cell, Direction direction) {
    const Box before = box;
    box.at[axis_of(direction)] = flush_with(cell, direction);
    blocked |= bit(opposite(direction));
    record(event::Pushed{cell, before, box.at});
  }

  /// Pushes out of a tile that is still overlapped. `choose` gives the direction for a solid one.
  template <class Function>
  void resolve(Cell cell, Function choose) {
    if (!still_overlaps(cell)) return;
    if (is_one_way(cell)) record(event::OneWayTop{cell});
    push(cell, is_one_way(cell) ? Direction::up : choose(cell));
  }

  /// Resolves the overlapped tiles, sorted once by overlap area, largest first.
  template <class Function>
  void resolve_by_area(OneWay one_way, Function choose) {
    struct Entry {
      double area;
      Index col;
      Index row;
    };
    const CellRange cells = map.overlapped(box);
    std::array<Entry, 32> few;  // NOLINT(*-member-init): filled before it is read, on a hot path
    const auto most = static_cast<std::size_t>(cells.x.count() * cells.y.count());
    std::vector<Entry> many(most > few.size() ? most : 0);
    Entry* const entries = many.empty() ? few.data() : many.data();
    int count = 0;
    for_each_wall(cells, one_way, [&](Cell cell) {
      const Vec2 shared = intersection(box, map.box_of(cell)).size;
      entries[count++] = {shared.x * shared.y, cell.x, cell.y};
    });
    std::sort(entries, entries + count, [](const Entry& a, const Entry& b) {
      return a.area != b.area ? a.area > b.area : RowOrder()({a.col, a.row}, {b.col, b.row});
    });
    for (int index = 0; trace != nullptr && index < count; ++index) {
      const Cell cell{entries[index].col, entries[index].row};
      record(event::Ranked{cell, intersection(box, map.box_of(cell)), index + 1});
    }
    for (int index = 0; index < count; ++index) resolve({entries[index].col, entries[index].row}, choose);
  }

  StepResult result() const { return {.at = box.at, .blocked = blocked}; }

  bool admits_one_way(Cell cell, OneWay one_way) const {
    if (step.ignore_one_way) return false;
    const bool cleared = step.box.end().y <= map.ruler(Axis::y).line(cell.y);
    if (cleared && one_way == OneWay::pushes) return true;
    record(event::Skipped{
        cell, cleared ? event::SkipReason::one_way_in_x_pass : event::SkipReason::one_way_not_cleared});
    return false;
  }
};

}  // namespace tilescope::detail
