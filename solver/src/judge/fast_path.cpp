// Most moves in a game are among whole tiles, and end at their target or against a face. This accepts those
// by looking at cells. It never finds a fault, and accepts only what the rules accept too.
#include "rules.hpp"

namespace tilescope::detail {
namespace {

/// Whether the box can go x first or y first from the cells `from` to the cells `to`.
bool has_corner_path(const Map& map, const CellRange& from, const CellRange& to, unsigned floors) {
  const CellRange whole{hull(from.x, to.x), hull(from.y, to.y)};
  if (!map.any(whole, flag::wall | floors)) return true;
  const Span entered{from.y.last + 1, to.y.last};
  const auto is_clear = [&](Span cols, Span rows) {
    return !map.any({whole.x, rows}, flag::wall) && !map.any({cols, whole.y}, flag::wall) &&
           (entered.count() == 0 || !map.any({cols, entered}, floors));
  };
  return is_clear(to.x, from.y) || is_clear(from.x, to.y);
}

}  // namespace

bool is_plainly_right(const Map& map, const Step& step, const StepResult& result, double tolerance,
                      const Habits& habits) {
  const Box& box = step.box;
  const Vec2 target = allowed_target(step, result, habits);
  const Bounds straight = bounds_of(box.at, target);
  if (habits.step > 0 || habits.foot < box.size.x || !touches(straight, {result.at, result.at})) return false;
  // A round box may be on an arc, where the promises ask more than arriving.
  const double radius = corner_radius(box);
  if (radius > 0 && habits.promises != Promises()) return false;
  if (map.has_unknown() || !step.solids.empty()) {
    const Tolerances margins{.error = std::max(tolerance, rounding_in(map, box, target, habits.numbers)),
                             .skin = habits.skin,
                             .near = obstacles_for(map, {}, box).near};
    const double reach = margins.contact_reach() + 2 * Tolerances::spacing_reach * spacing_of(habits);
    const Bounds area = area_covered(straight, box.size, reach);
    if (has_solid_in(step, area) || map.any(cells_in(map, area), flag::unknown)) return false;
  }

  const CellRange from = map.covered(box);
  const CellRange to = map.covered({result.at, box.size});
  const unsigned floors = step.ignore_one_way ? flag::wall : flag::wall | flag::one_way;
  const auto arrives_or_stops = [&](Axis axis) {
    if (std::abs(target[axis] - result.at[axis]) <= tolerance) return true;
    const bool positive = target[axis] > box.at[axis];
    const Index next = positive ? to[axis].last + 1 : to[axis].first - 1;
    const double gap = gap_to(map, {result.at, box.size}, direction_on(axis, positive), {next, next});
    const unsigned stops = axis == Axis::y && next > from.y.last ? floors : flag::wall;
    const Axis across = other(axis);
    const Span flat_side = radius == 0
                               ? to[across]
                               : map.ruler(across).overlapped(result.at[across] + radius,
                                                              result.at[across] + box.size[across] - radius);
    return gap <= tolerance + habits.skin && map.any(oriented(axis, Span{next, next}, flat_side), stops);
  };
  return arrives_or_stops(Axis::x) && arrives_or_stops(Axis::y) && has_corner_path(map, from, to, floors);
}

}  // namespace tilescope::detail
