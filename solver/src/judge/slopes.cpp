// Games climb slopes in many ways, so these rules ask for no one of them, unless the game promises it.
#include "rules.hpp"
#include "tilescope/limits.hpp"

namespace tilescope::detail {
namespace {

/// The y at which the box would stand at the result's x, if walkable floors lead there from under the start.
std::optional<double> unbroken_ground(const JudgedStep& step) {
  const bool rightward = step.result.x > step.start.x;
  const double near = step.tolerances.near;
  Vec2 at = step.start;
  for (double reach = step.resting_gap();; reach = near) {
    const std::optional<Contact> floor = step.query.floor_from(at, rightward, step.habits.walk, reach);
    if (!floor) return std::nullopt;
    // Only straight floors are followed, so a round box that crosses a crest is let off.
    if (floor->is_arc) return std::nullopt;
    const Vec2 way = (rightward ? floor->edge.to : floor->edge.from) - at;
    // Another floor may rise out of this one, or a wall may end it.
    const std::optional<Impact> hit = step.query.cast(at, way);
    if (hit && length(way * hit->time) <= near) return std::nullopt;
    at = at + way * (hit ? hit->time : 1);
    // A box at the very end of a floor is about to leave it.
    if ((at.x - step.result.x) * (rightward ? 1 : -1) > step.tolerances.contact_reach())
      return height_at(floor->edge, step.result.x);
  }
}

/// A box that meets a steep slope slides down it, and so may end short of where it met it. It goes back by no
/// more than it goes down.
bool may_have_slid_back(const JudgedStep& step, const Bounds& way) {
  const double fall = std::max(step.result.y - step.start.y, 0.0);
  const double farthest = std::clamp(step.target.x, step.result.x - fall, step.result.x + fall);
  return step.meets(hull(way, Vec2{farthest, step.result.y}), [&](Vec2 normal) {
    return is_slope(normal) && normal.y < 0 && !step.is_walkable(normal) && normal.x * step.move().x < 0;
  });
}

Ruling judge_stick(const JudgedStep& step, const Room& room) {
  // A slope may have led the box up to a one-way top that it began below, so every top counts.
  const auto any_floor = [&](const Bounds& positions, auto test) {
    return step.query.any_contact(
        positions, -HUGE_VAL, [&](Vec2 normal) { return step.is_walkable(normal); }, test);
  };
  if (any_floor({step.result, step.result}, [](const Contact&) { return true; })) return {};
  const std::optional<double> ground = unbroken_ground(step);
  if (!ground || *ground - step.result.y <= step.tolerances.error ||
      any_floor(room.bounds, [](const Contact& floor) { return floor.one_way; }))
    return {};
  return {{Verdict::hopped, *ground - step.result.y}, Direction::down};
}

/// The rectangle of the start and `to`. A move that keeps its length along a face may go on past that.
Bounds straight_room(const JudgedStep& step, Vec2 to) {
  const Bounds straight = bounds_of(step.start, to);
  const Vec2 way = to - step.start;
  const auto deflects = [&](Vec2 normal) { return dot(normal, way) < 0; };
  if (!step.habits.constant_speed || !step.habits.floating || !step.meets(straight, deflects))
    return straight;
  const double whole = straight_length(way);
  return hull(straight, step.start + per_axis([&](Axis axis) {
                          return way[axis] == 0 ? 0 : std::copysign(whole, way[axis]);
                        }));
}

/// From above, the box must go on along an axis that no face opposes.
Ruling judge_floating_standstill(const JudgedStep& step) {
  const Vec2 move = step.move();
  const Bounds way = bounds_of(step.start, step.target);
  const Vec2 lost = per_axis([&](Axis axis) {
    const bool is_excused = std::abs(move[axis]) <= step.tolerances.contact_reach() ||
                            step.meets_against(way, direction_on(axis, move[axis] > 0));
    return is_excused ? 0 : move[axis];
  });
  return fault_by(Verdict::snagged, lost);
}

}  // namespace

Room room_for(const JudgedStep& step, Vec2 to) {
  const Habits& habits = step.habits;
  const Bounds straight = straight_room(step, to);
  const Vec2 way = to - step.start;
  // To keep its speed, an engine turns the move along the floor that it was on a frame before.
  const double behind = habits.constant_speed && !habits.floating ? std::abs(way.x) : 0;
  Room room{straight, step.meets_slope(grown(straight, {behind, habits.step + behind}))};
  if (room.has_slope) {
    const Vec2 gone = per_axis([&](Axis axis) {
      return std::max(std::abs(way[axis]), std::abs(step.result[axis] - step.start[axis]));
    });
    const auto widened_by = [&](Vec2 normal) {
      // From above, a slope turns x into y as it turns y into x.
      const double rise = (habits.floating ? 1 : std::min(gradient_of(normal), limits::gradient)) * gone.x;
      const Vec2 low{normal.x < 0 ? gone.y : 0, normal.y < 0 ? rise : 0};
      const Vec2 high{normal.x > 0 ? gone.y : 0, normal.y > 0 || step.may_snap_down(way) ? rise : 0};
      return hull(room.bounds, Bounds{straight.low - low, straight.high + high});
    };
    const Map& map = step.query.map();
    // Slopes are only in the map and at solids, however far off the result is.
    Bounds world = bounds_of(map.box_of(map.cells()));
    for (const Solid& solid : step.query.solids())
      world = hull(world, bounds_of(hull(solid.box, solid.moved())));
    const Bounds near = intersection(
        grown(hull(straight, step.result), {std::abs(way.y) + behind, std::abs(way.x) + habits.step}),
        grown(world, step.size()));
    step.any_contact(
        near, [&](Vec2 normal) { return is_slope(normal) && widened_by(normal) != room.bounds; },
        [&](const Contact& slope) {
          room.bounds = widened_by(slope.edge.normal);
          return false;
        });
    room.leeway = step.tolerances.skin + habits.nudge;
  }
  room.bounds.low.y -= habits.step;
  if (step.may_snap_down(way)) room.bounds.high.y += habits.step;
  return room;
}

Ruling judge_stop_on_slopes(const JudgedStep& step) {
  const Vec2 move = step.move();
  const double slight = step.tolerances.contact_reach();
  // Styles slow down on slopes in different ways, so only a standstill counts.
  if (longest(step.result - step.start) > step.tolerances.error || longest(move) <= slight) return {};
  if (step.habits.floating) return judge_floating_standstill(step);
  const auto is_steep = [&](Vec2 normal) { return is_slope(normal) && !step.is_walkable(normal); };
  const auto stops = [&](Vec2 normal) {
    if (!step.is_walkable(normal)) return normal.y > 0 || normal.x * move.x < 0 || dot(normal, move) < 0;
    const double gain = (move.x - normal.x * dot(move, normal)) * (move.x > 0 ? 1 : -1);
    return dot(normal, move) < 0 && std::min(std::abs(move.x), gain) <= slight;
  };
  if (step.meets(bounds_of(step.start, step.target), is_steep) || step.meets(step.travelled(), stops))
    return {};
  const Axis axis = std::abs(move.x) > slight ? Axis::x : Axis::y;
  return fault_by(Verdict::snagged, oriented(axis, move[axis], 0.0));
}

Ruling judge_promises(const JudgedStep& step, const Room& room) {
  const Promises& promises = step.habits.promises;
  const Vec2 move = step.move();
  const auto is_walkable = [&](Vec2 normal) { return step.is_walkable(normal); };
  if (promises == Promises() || move.y < 0 || !step.meets({step.start, step.start}, is_walkable)) return {};
  // A steep slope on the way to the target may have turned the box back.
  const bool turned_back = (step.result.x - step.start.x) * move.x < 0;
  const Bounds way = hull(bounds_of(step.start, step.result), turned_back ? step.target : step.start);
  const double off = step.target.x - step.result.x;
  const bool is_off = std::abs(off) > step.tolerances.stop_reach();
  if (promises.pace && move.x != 0 && is_off &&
      !step.meets(way, [&](Vec2 normal) { return !is_walkable(normal); }) && !may_have_slid_back(step, way))
    return fault_by(Verdict::snagged, {off, 0});
  if (promises.hold && move.x == 0 && is_off &&
      !step.meets(way, [&](Vec2 normal) { return is_slope(normal) && !is_walkable(normal); }))
    return fault_by(Verdict::slid, {-off, 0});
  return promises.stick ? judge_stick(step, room) : Ruling{};
}

}  // namespace tilescope::detail
