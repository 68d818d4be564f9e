// What changes around a box that does not move by itself: solids that move, and its size.
#include <utility>

#include "../query/escape.hpp"
#include "swept.hpp"

namespace tilescope::detail {
namespace {

/// The farthest that the box may be in one direction, and the mover that says so.
struct Limit {
  double position = 0;
  const Solid* solid = nullptr;
};

struct Ride {
  const Step& step;
  Obstacles still;
  SweepOptions options;
  Box box = step.box;
  StepResult result{.at = box.at, .remainder = step.remainder};

  template <class Kind>
  void record(const Kind& event) const {
    if (still.trace != nullptr) still.trace->emplace_back(event);
  }

  bool takes_part(const Solid& solid) const {
    return solid.moves() && !(solid.one_way && step.ignore_one_way);
  }
  bool is_level_with(const Box& solid, Axis axis) const {
    return box.at[axis] < solid.end()[axis] - still.near && solid.at[axis] + still.near < box.end()[axis];
  }

  /// The normal of the floor that the solid gives the box, if the box stands on it.
  std::optional<Vec2> floor_on(const Solid& solid) const {
    const Obstacle obstacle = still.obstacle_of(solid, solid.box);
    if (obstacle.radius == 0) {
      const bool stands =
          is_level_with(solid.box, Axis::x) && std::abs(solid.box.at.y - box.end().y) <= still.near;
      return stands ? std::optional(unit_vector(Direction::up)) : std::nullopt;
    }
    const Separation touch = obstacle.separation(box.at);
    const bool stands = std::abs(touch.distance) <= still.near && is_walkable(touch.normal, options.walk);
    return stands ? std::optional(touch.normal) : std::nullopt;
  }

  Vec2 carry() {
    for (const Solid& solid : step.solids) {
      const std::optional<Vec2> floor = takes_part(solid) ? floor_on(solid) : std::nullopt;
      if (!floor) continue;
      record(event::Carried{solid.box, solid.move, box});
      result.blocked |= bit(Direction::down);
      result.normal = *floor;
      return solid.move;
    }
    return {};
  }

  /// Where the box would be flush with the solid at the end of its move, if that is on this side of the box.
  std::optional<double> flush_with(const Solid& solid, Direction side) const {
    const Axis axis = axis_of(side);
    const double sign = is_positive(side) ? 1 : -1;
    // Movers go on x first, as the box does.
    const Box before =
        placed_at(solid.box, {axis == Axis::x ? solid.box.at.x : solid.moved().at.x, solid.box.at.y});
    if (const Obstacle obstacle = still.obstacle_of(solid, before); obstacle.radius > 0) {
      const Passage deep = obstacle.passage(box.at, unit_vector(side), still.near);
      if (deep.enter >= deep.leave || deep.enter < 0) return std::nullopt;
      return box.at[axis] + sign * obstacle.passage(box.at, unit_vector(side), 0).enter + solid.move[axis];
    }
    const auto flush = [&](const Box& place) {
      return is_positive(side) ? place.at[axis] - box.size[axis] : place.end()[axis];
    };
    const bool is_on_side =
        is_level_with(before, other(axis)) && sign * (flush(before) - box.at[axis]) >= -still.near;
    return is_on_side ? std::optional(flush(solid.moved())) : std::nullopt;
  }

  bool ends_in(const Solid& solid) const {
    const Obstacle obstacle = still.obstacle_of(solid, solid.moved());
    if (obstacle.radius > 0) return obstacle.holds(box.at, 2 * still.near);
    return is_level_with(solid.moved(), Axis::x) && is_level_with(solid.moved(), Axis::y);
  }

  /// The nearest limit that movers of one kind set on that side of the box.
  Limit limit_on(Direction side, bool one_way) const {
    const double sign = is_positive(side) ? 1 : -1;
    Limit limit{sign * HUGE_VAL};
    for (const Solid& solid : step.solids) {
      if (!takes_part(solid) || solid.one_way != one_way) continue;
      const std::optional<double> flush = flush_with(solid, side);
      if (flush && sign * *flush < sign * limit.position) limit = {*flush, &solid};
    }
    return limit;
  }

  void keep_within(const Limit& limit, Direction side, double& wanted) {
    const double beyond = (is_positive(side) ? 1 : -1) * (wanted - limit.position);
    if (beyond <= 0) return;
    Box from = box;
    from.at[axis_of(side)] = std::exchange(wanted, limit.position);
    if (beyond <= still.near) return;
    record(event::Shoved{limit.solid->moved(), from, from.at - unit_vector(side) * beyond});
    result.blocked |= bit(side);
    if (side == Direction::down) result.normal = unit_vector(Direction::up);
  }

  void crush(const Solid& solid) {
    record(event::Crushed{solid.moved(), box});
    result.crushed = true;
  }

  void go(Axis axis, double distance) {
    const Vec2 move = oriented(axis, distance, 0.0);
    StepResult moved{.at = box.at + move};
    if (axis == Axis::x) {
      moved = sweep_obstacles(still, box.at, move, options);
    } else if (const std::optional<Hit> hit = still.cast(box.at, move)) {
      moved.at.y = is_slope(hit->normal()) ? box.at.y + distance * hit->time : hit->edge().from.y;
      moved.blocked = bit(direction_on(axis, distance > 0));
      record(
          event::FaceMet{hit->surface(), placed_at(box, moved.at), hit->corner, event::Response::stops, {}});
    }
    result.at = box.at = moved.at;
    result.blocked |= moved.blocked;
    result.failure = std::max(result.failure, moved.failure);
  }

  void ride_on(Axis axis, double carried) {
    const Direction back = direction_on(axis, false);
    const Limit least = limit_on(back, false);
    const Limit most = limit_on(opposite(back), false);
    double wanted = box.at[axis] + carried;
    if (axis == Axis::y) keep_within(limit_on(Direction::down, true), Direction::down, wanted);
    keep_within(least, back, wanted);
    keep_within(most, opposite(back), wanted);
    go(axis, wanted - box.at[axis]);
    if (box.at[axis] < least.position - still.near) {
      crush(*least.solid);
    } else if (box.at[axis] > most.position + still.near) {
      crush(*most.solid);
    }
  }
};

}  // namespace

StepResult ride(const Map& map, const Step& step, const SweepOptions& options, Trace* trace) {
  Step farthest = step;
  for (const Solid& solid : step.solids) {
    if (!within_limits(map, {step.box, solid.move})) return out_of_range(step);
    if (longest(solid.move) > longest(farthest.move)) farthest.move = solid.move;
  }
  Ride ride{step, obstacles_of(map, farthest, trace), {.stick = false, .walk = options.walk}};
  ride.still.movers = Movers::at_start;
  const std::optional<Vec2> free =
      nearest_way_out(ride.still, step.box.at, map.layout().tile * limits::escape_tiles);
  if (!free) return {.at = step.box.at, .failure = Failure::buried};
  if (longest(*free - step.box.at) > 4 * ride.still.near) ride.record(event::Freed{step.box, *free});
  ride.box.at = *free;
  ride.still.movers = Movers::left_out;
  const Vec2 carry = ride.carry();
  for (const Axis axis : axes) {
    if (!ride.result.crushed && ride.result.failure == Failure::none) ride.ride_on(axis, carry[axis]);
  }
  if (ride.result.failure != Failure::none) return {.at = step.box.at, .failure = ride.result.failure};
  for (const Solid& solid : step.solids) {
    if (!ride.result.crushed && solid.moves() && !solid.one_way && ride.ends_in(solid)) ride.crush(solid);
  }
  return ride.result;
}

StepResult resize(const Map& map, const Step& step, Trace* trace) {
  const Box wanted = resized(step.box, step.wanted_size.value_or(step.box.size));
  const Obstacles world = obstacles_for(map, step.solids, wanted);
  const bool is_taken = !world.holds(wanted.at, world.near);
  if (trace != nullptr) {
    trace->emplace_back(event::Visited{map.overlapped(wanted)});
    trace->emplace_back(event::Resized{step.box, wanted, is_taken});
  }
  const Box& box = is_taken ? wanted : step.box;
  return {.at = box.at, .remainder = step.remainder, .size = box.size};
}

}  // namespace tilescope::detail
