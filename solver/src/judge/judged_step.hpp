// The facts of one step, as the game's habits make them. Every rule of the judge and the audit starts here.
#pragma once

#include "contact_query.hpp"
#include "tilescope/judge.hpp"

namespace tilescope::detail {

struct JudgedStep {
  const Step& step;
  Habits habits;
  Vec2 start;
  Vec2 target;
  Vec2 result;
  Tolerances tolerances;
  ContactQuery query;
  double spared_depth = 0;  ///< A one-way top may hold a box whose feet began this far below it.

  Vec2 move() const { return target - start; }
  Vec2 size() const { return step.box.size; }
  bool has_foot() const { return habits.foot < size().x; }
  bool is_walkable(Vec2 normal) const {
    return !habits.floating && tilescope::is_walkable(normal, habits.walk);
  }
  /// Whether a move may end on the ground below it. Engines keep the rise of the last slope in their
  /// velocity, and snap it away; a jump is steeper than that.
  bool may_snap_down(Vec2 way) const {
    if (habits.floating) return false;
    return way.y >= 0 || (habits.step > 0 && -way.y <= habits.walk * std::abs(way.x));
  }
  /// Within this, a box rests on a floor.
  double resting_gap() const;
  /// The positions from the start to the result, and on to the target where the result is as good as there.
  Bounds travelled() const;
  /// Whether the box starts in a wall by more than the tolerance, or has no way out that short.
  bool starts_in_wall() const;
  JudgedStep with(const ContactQuery& other) const {
    return {step, habits, start, target, result, tolerances, other, spared_depth};
  }

  /// As ContactQuery::any_contact(). A flat one-way top is nothing to a box that began below it.
  template <class Wanted, class Function>
  bool any_contact(const Bounds& positions, Wanted is_wanted, Function test) const {
    return query.any_contact(positions, start.y + size().y - query.inset().y - habits.step, is_wanted, test);
  }
  template <class Wanted>
  bool meets(const Bounds& positions, Wanted is_wanted) const {
    return any_contact(positions, is_wanted, [](const Contact&) { return true; });
  }
  bool meets_any(const Bounds& positions) const {
    return meets(positions, [](Vec2) { return true; });
  }
  bool meets_slope(const Bounds& positions) const {
    return query.may_have_slopes() && meets(positions, [](Vec2 normal) { return is_slope(normal); });
  }
  /// Whether a face that blocks that direction is met.
  bool meets_against(const Bounds& positions, Direction direction) const {
    return meets(positions, [&](Vec2 normal) { return dot(normal, unit_vector(direction)) < 0; });
  }

  /// With a foot sensor, this widens the search to all faces within the whole box, which may overlap them.
  FaceSearch for_whole_box(FaceSearch search) const;
  /// Whether the search finds a flat face from the whole box at one of these positions.
  bool has_flat_face(const Bounds& positions, const FaceSearch& search) const;
  /// Whether a flat face came within the skin of that side of the box, between the start and the result.
  bool passes_face(Direction side) const;
};

/// In pixels, how far apart the positions of whole numbers or of fixed point are. It is 0 for floats.
inline double spacing_of(const Habits& habits) {
  return subpixels_of(habits) > 0 ? 1 / subpixels_of(habits) : 0;
}
/// In pixels, what the game's floats may lose on the way from `box` to `target`.
double rounding_in(const Map& map, const Box& box, Vec2 target, Numbers numbers);
/// `step` and `room` must outlive it.
JudgedStep judged_step(const Map& map, const Step& step, const StepResult& result, double tolerance,
                       const Habits& habits, Gathered& room);

/// Whether a cell that `area` overlaps is a `?` for which `test(pieces)` holds. One without a shape has none.
template <class Function>
bool any_unknown(const Map& map, const Bounds& area, Function test) {
  const CellRange cells = intersection(cells_in(map, area), map.cells());
  for (Index row = cells.y.first; row <= cells.y.last; ++row) {
    if (!map.any({cells.x, {row, row}}, flag::unknown)) continue;
    for (Index col = cells.x.first; col <= cells.x.last; ++col) {
      if ((map.flags({col, row}) & flag::unknown) != 0 && test(map.pieces({col, row}))) return true;
    }
  }
  return false;
}

}  // namespace tilescope::detail
