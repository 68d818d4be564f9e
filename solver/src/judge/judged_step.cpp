#include "judged_step.hpp"

#include "tilescope/limits.hpp"

namespace tilescope {
namespace detail {
namespace {

/// `pixels` counted in subpixels. Doubles do not hold a tenth exactly, so a count that is nearly whole is
/// made so.
double in_subpixels(double pixels, const Habits& habits) {
  if (habits.numbers != Numbers::fixed) return pixels;
  const double count = pixels * habits.subpixels;
  return std::abs(count - std::round(count)) <= Tolerances::subpixel_rounding ? std::round(count) : count;
}

bool meets_arc(const Obstacles& world, const Tolerances& tolerances, const Bounds& positions) {
  return ContactQuery(world, tolerances)
      .any_contact(
          positions, -HUGE_VAL, [](Vec2 normal) { return is_slope(normal); },
          [](const Contact& contact) { return contact.is_arc; });
}

/// Whole numbers cannot come flush with a face between two pixels, and sink into a slope or lag behind a
/// mover by up to one. Fixed point is the same with its subpixels.
void allow_for_spacing(Tolerances& tolerances, const Obstacles& world, const Bounds& way,
                       const Habits& habits) {
  const auto can_hold = [&](Vec2 value) {
    return are_whole({in_subpixels(value.x, habits), in_subpixels(value.y, habits)});
  };
  const double spacing = spacing_of(habits);
  const Layout& layout = world.map->layout();
  bool is_between = !can_hold(layout.tile) || !can_hold(layout.origin) || !can_hold(world.body.high);
  const Bounds positions = grown(way, Vec2{1, 1} * (Tolerances::spacing_reach * spacing));
  if (world.is_round() && meets_arc(world, tolerances, positions))
    tolerances.error = std::max(tolerances.error, spacing);
  if (world.map->has_shapes() || !world.solids.empty()) {
    world.for_each(positions, [&](const Obstacle& obstacle) {
      const Owner owner = owner_of(obstacle);
      if (owner.has_slope() || (owner.solid != nullptr && owner.solid->moves()))
        tolerances.error = std::max(tolerances.error, spacing);
      const bool is_passed_under =
          obstacle.one_way && obstacle.bounds.low.y < positions.low.y && !owner.has_slope();
      if (!is_passed_under && !(can_hold(obstacle.bounds.low) && can_hold(obstacle.bounds.high)))
        is_between = true;
    });
  }
  if (is_between) tolerances.skin = std::max(tolerances.skin, spacing);
}

/// A lift onto a one-way floor is judged as a step up.
bool is_within_one_way_margin(const JudgedStep& step, const Bounds& way) {
  const double margin = step.habits.one_way_margin;
  return margin > 0 &&
         step.query.any_contact(
             {way.low - Vec2{0, margin}, way.high}, -HUGE_VAL, [](Vec2 normal) { return normal.y < 0; },
             [](const Contact& floor) { return floor.one_way; });
}

/// A game that is seen from above has no ground to step on, sense or keep to.
Habits in_force(Habits habits) {
  if (!habits.floating) return habits;
  habits.step = 0;
  habits.foot = HUGE_VAL;
  habits.promises = {};
  return habits;
}

/// The position nearest to `result` that rounding allows, for a move that is between `least` and `most`.
double rounded_target(double start, double least, double most, double result, const Habits& habits) {
  const double from = in_subpixels(start, habits);
  const double subpixels = subpixels_of(habits);
  double low = least * subpixels;
  double high = most * subpixels;
  // A remainder that is cut toward zero keeps its sign. After a turn it is nearly a pixel against the move,
  // and that comes on top of the move's own rounding.
  if (habits.remainder && low > 0) {
    low = std::max(low - 1, 0.0);
    high = std::floor(high) + 1;
  } else if (habits.remainder && high < 0) {
    high = std::min(high + 1, 0.0);
    low = std::ceil(low) - 1;
  }
  return std::clamp(result, std::floor(std::floor(from) + low) / subpixels,
                    std::ceil(std::ceil(from) + high) / subpixels);
}

/// A sensor of no width may stop right on a wall, and the width that it is given must not count against it.
Vec2 off_the_wall(const ContactQuery& query, Vec2 position, double width) {
  for (const double aside : {0.0, -width, width}) {
    if (!query.overlaps(position + Vec2{aside, 0})) return position + Vec2{aside, 0};
  }
  return position;
}

}  // namespace

double rounding_in(const Map& map, const Box& box, Vec2 target, Numbers numbers) {
  double most = 0;
  for (const Axis axis : axes) {
    const double farthest = std::max(std::abs(box.at[axis]), std::abs(target[axis]));
    most = std::max(most, 2 * map.ruler(axis).slack(farthest, box.size[axis]));
    if (numbers == Numbers::float32)
      most = std::max(most, Tolerances::float32_rounding * (farthest + box.size[axis]));
  }
  return most;
}

JudgedStep judged_step(const Map& map, const Step& step, const StepResult& result, double tolerance,
                       const Habits& habits, Gathered& room) {
  const Box& box = step.box;
  const Vec2 target = allowed_target(step, result, habits);
  double travel = longest(step.move);
  for (const Solid& solid : step.solids) travel = std::max(travel, longest(solid.move));
  Obstacles world = obstacles_for(map, step.solids, box, limits::gradient * travel);
  world.blocking = step.ignore_one_way ? Blocking::solid : Blocking::all;

  // Even a tolerance of 0 must not take rounding for a fault.
  const double rounding = rounding_in(map, box, target, habits.numbers);
  const double asked = std::max(tolerance, rounding);
  Tolerances tolerances{.asked = asked, .error = asked, .skin = habits.skin, .near = world.near};
  const Bounds straight = bounds_of(box.at, target);
  const Bounds way = hull(straight, result.at);
  if (asked < tolerances.least_inexact_error() &&
      (kind_of(step) != StepKind::move || world.is_round() ||
       any_unknown(map, area_covered(way, box.size, tolerances.contact_reach()), has_slope)))
    tolerances.error = tolerances.least_inexact_error();
  if (subpixels_of(habits) > 0)
    allow_for_spacing(tolerances, world, intersection(way, grown(straight, box.size)), habits);

  JudgedStep judged{step,
                    in_force(habits),
                    box.at,
                    target,
                    result.at,
                    tolerances,
                    ContactQuery(world, tolerances, in_force(habits).foot),
                    std::max(rounding, tolerances.sliding_depth())};
  if (const double width = box_of(judged.query.body()).size.x; judged.has_foot() && width < tolerances.error)
    judged.result = off_the_wall(judged.query, result.at, width);
  if (is_within_one_way_margin(judged, way)) judged.habits.step += habits.one_way_margin;
  if (judged.query.may_have_slopes()) {
    // A slope turns a move on one axis into one on the other.
    const Vec2 turned{std::abs(judged.move().y), std::abs(judged.move().x) + habits.step};
    judged.query.gather(grown(way, turned + Vec2{1, 1} * tolerances.contact_reach()), room);
  }
  return judged;
}

double JudgedStep::resting_gap() const {
  // The pixel is measured straight down, on the steepest floor.
  if (subpixels_of(habits) > 0)
    return habits.skin + Tolerances::spacing_rest * spacing_of(habits) / straight_length({1, habits.walk});
  return tolerances.touching_depth() + tolerances.skin +
         (habits.numbers == Numbers::float32 ? tolerances.error : 0);
}

Bounds JudgedStep::travelled() const {
  const Vec2 farthest = per_axis([&](Axis axis) {
    return std::abs(result[axis] - target[axis]) <= tolerances.error ? target[axis] : result[axis];
  });
  return hull(bounds_of(start, result), farthest);
}

bool JudgedStep::starts_in_wall() const {
  if (!query.is_sunk(start)) return false;
  const double reach =
      std::min(tolerances.error, longest(query.map().box_of(query.map().cells()).size + size()));
  return query.overlaps(start) || !query.way_out(start, {reach, reach});
}

FaceSearch JudgedStep::for_whole_box(FaceSearch search) const {
  if (!has_foot()) return search;
  const Axis axis = axis_of(search.side);
  const double overhang = query.body().low.x;
  (axis == Axis::x ? search.most_gap : search.margin) += overhang;
  search.least_gap -= axis == Axis::x ? size().x - overhang : size().y;
  return search;
}

bool JudgedStep::has_flat_face(const Bounds& positions, const FaceSearch& search) const {
  return query.any_flat_contact(positions, for_whole_box(search), [](const Contact&) { return true; });
}

bool JudgedStep::passes_face(Direction side) const {
  const double reach = tolerances.stop_reach();
  return has_flat_face(bounds_of(start, result),
                       {.side = side, .least_gap = -tolerances.error, .most_gap = reach, .margin = reach});
}

}  // namespace detail

Vec2 allowed_target(const Step& step, const StepResult& result, const Habits& habits) {
  const Vec2 move = result.tried.value_or(step.move);
  const bool rounds = subpixels_of(habits) > 0 && !result.tried;
  const bool is_cut = habits.max_move < HUGE_VAL && straight_length(move) > habits.max_move;
  if (!rounds && !is_cut) return step.box.at + move;
  const Vec2 shortest = is_cut ? move * (habits.max_move / straight_length(move)) : move;
  return per_axis([&](Axis axis) {
    const double start = step.box.at[axis];
    const double least = std::min(move[axis], shortest[axis]);
    const double most = std::max(move[axis], shortest[axis]);
    if (!rounds) return std::clamp(result.at[axis], start + least, start + most);
    return detail::rounded_target(start, least, most, result.at[axis], habits);
  });
}

}  // namespace tilescope
