// `swept` among shapes, solids and arcs: cast to the first face, respond to it, and go on.
//
// The rest of the move is kept as the place that it leads to, so an axis that nothing blocks ends exactly at
// the start plus the move.
#pragma once

#include "swept.hpp"

namespace tilescope::detail {

using event::Response;

inline constexpr int most_contacts_without_progress = 4;
/// A share of the radius. The box walks over an arc along a tangent, and then settles on it. Where something
/// else is near, it takes tangents no longer than this on x.
inline constexpr double longest_tangent = 1.0 / 8;

/// `World` is Obstacles, or something that answers the same two questions faster, and takes no trace.
template <class World>
struct ShapeSweep {
  using Floor = typename decltype(std::declval<World>().floor_from({}, true, 0, 0))::value_type;
  using Impact = typename decltype(std::declval<World>().cast({}, {}))::value_type;

  const World& world;
  const SweepOptions& options;
  Vec2 move;
  Vec2 at;
  Vec2 target = at + move;
  Sides blocked = 0;
  Vec2 ground{};
  bool is_deflected = false;  // The rest has an x that the move did not ask for.
  int stalls = 0;
  bool hugs_arcs = options.slope == SlopeStyle::even;

  bool climbs() const { return options.slope != SlopeStyle::slide; }

  void block(Vec2 normal) {
    blocked |= bit(side_blocked_by(normal, options.walk));
    if (is_walkable(normal, options.walk)) ground = normal;
  }

  void record(const Impact& hit, Response response) const {
    if constexpr (std::is_same_v<World, Obstacles>) {
      if (world.trace != nullptr)
        world.trace->emplace_back(
            event::FaceMet{hit.surface(), world.box_at(at), hit.corner, response, target - at});
    }
  }
  void record(const Floor& floor, Vec2 end) const {
    if constexpr (std::is_same_v<World, Obstacles>) {
      if (world.trace != nullptr)
        world.trace->emplace_back(event::Followed{floor.surface(), world.box_at(at), end});
    }
  }

  /// The place of contact, exactly flush with a flat face.
  static Vec2 contact(const Impact& hit, Vec2 from, Vec2 way) {
    Vec2 place = from + way * hit.time;
    if (!hit.is_arc() && !is_slope(hit.normal())) {
      const Axis axis = hit.normal().x != 0 ? Axis::x : Axis::y;
      place[axis] = hit.edge().from[axis];
    }
    return place;
  }

  void go_to(Vec2 place) {
    stalls = longest(place - at) > world.near ? 0 : stalls + 1;
    at = place;
  }

  /// The stretch of the tangent along which the box goes on over an arc.
  Edge tangent_to(const Floor& floor) const {
    const Arc arc = floor.arc();
    const bool rightward = target.x > at.x;
    const double to_end = arc.point(end_of_walk(arc, rightward, options.walk)).x - at.x;
    const double longest_run = (hugs_arcs ? longest_tangent : 1) * arc.radius;
    const double run =
        rightward ? std::clamp(to_end, 0.0, longest_run) : std::clamp(to_end, -longest_run, 0.0);
    const Vec2 end = at + Vec2{run, -run * floor.normal().x / floor.normal().y};
    return rightward ? Edge{at, end, floor.normal()} : Edge{end, at, floor.normal()};
  }

  /// Where the box comes down on an arc from `above`, a point of its tangent. It is nothing if the box meets
  /// something else, and so must keep closer to the arc.
  std::optional<Vec2> settled(const Floor& floor, Vec2 above) {
    const Arc arc = floor.arc();
    const Vec2 normal = arc.normal_with(Axis::x, (above.x - arc.center.x) / arc.radius);
    const Vec2 drop{0, std::max(arc.point(normal).y - above.y, 0.0)};
    const std::optional<Impact> hit = world.cast(above, drop);
    if (hit) return hugs_arcs ? std::optional(contact(*hit, above, drop)) : std::nullopt;
    if (is_walkable(normal, options.walk)) ground = normal;
    return above + drop;
  }

  /// Walks to the floor's end, the move's end, or the next face. Returns that face if it is a floor too.
  std::optional<Floor> follow(const Floor& floor) {
    const Edge edge = floor.is_arc() ? tangent_to(floor) : floor.edge();
    const double rest = target.x - at.x;
    const double x_per_length = options.slope == SlopeStyle::even ? -edge.normal.y : 1;
    const double x = x_per_length == 1 ? target.x : at.x + rest * x_per_length;
    const bool reaches_end = rest > 0 ? x >= edge.to.x : x <= edge.from.x;
    Vec2 goal = !reaches_end ? Vec2{x, height_at(edge, x)} : rest > 0 ? edge.to : edge.from;
    std::optional<Impact> hit = world.cast(at, goal - at);
    // In a gap that it just fits, rounding must not lift the box into the ceiling.
    if (hit && hit->normal().y > 0 && std::abs(goal.y - at.y) <= world.near) {
      goal.y = at.y;
      hit = world.cast(at, goal - at);
    }
    if (move.y > 0 || is_slope(edge.normal)) block(edge.normal);
    const Vec2 reached = hit ? contact(*hit, at, goal - at) : goal;
    const bool meets_floor = hit && is_walkable(hit->normal(), options.walk);
    std::optional<Vec2> place = reached;
    if (floor.is_arc() && hit && !hugs_arcs) place = std::nullopt;
    if (floor.is_arc() && place && !meets_floor) place = settled(floor, reached);
    if (!place) {
      hugs_arcs = true;
      return floor;
    }
    const Vec2 end = *place;
    record(floor, end);

    // The rise counts toward an upward rest, and a downward one is dropped.
    target.y = target.y < at.y ? std::min(target.y, end.y) : end.y;
    if (x_per_length != 1)
      target.x = hit || reaches_end ? end.x + rest - (end.x - at.x) / x_per_length : end.x;
    go_to(end);
    if ((target.x - at.x) * rest <= 0) target.x = at.x;
    if (meets_floor) return *hit;
    // What stopped the tangent may be above the arc.
    if (!hit || end.y - reached.y > world.near) return std::nullopt;
    block(hit->normal());
    target.x = at.x;
    record(*hit, Response::stops_x);
    return std::nullopt;
  }

  void walk_from(std::optional<Floor> floor) {
    while (floor && target.x != at.x && stalls < most_contacts_without_progress) floor = follow(*floor);
  }

  Response project(Vec2 normal) {
    const Vec2 rest = target - at;
    const Vec2 deflected = rest - normal * dot(rest, normal);
    is_deflected = true;
    target = dot(deflected, move) > 0 ? at + deflected : at;
    return target != at ? Response::slides : Response::stops;
  }

  Response respond(Vec2 normal) {
    const bool is_ground = is_walkable(normal, options.walk);
    if (is_ground && is_deflected && climbs()) {
      target = at;
      return Response::stops;
    }
    if (!is_slope(normal)) {
      const Axis axis = normal.x != 0 ? Axis::x : Axis::y;
      target[axis] = at[axis];
      if (!is_deflected || target == at || dot(target - at, move) > 0) return Response::drops_axis;
      target = at;
      return Response::stops;
    }
    if (!climbs()) return project(normal);
    if (is_ground) {
      target.y = std::min(target.y, at.y);
      return Response::lands;
    }
    const bool stops_x = (target.x - at.x) * normal.x < 0;
    if (stops_x) target.x = at.x;
    const Response projected = dot(target - at, normal) < 0 ? project(normal) : Response::stops_x;
    return stops_x ? Response::stops_x : projected;
  }

  std::optional<Floor> ground_ahead() const {
    if (!options.stick || !climbs() || move.y < 0 || is_deflected || target.x == at.x) return std::nullopt;
    return world.floor_from(at, target.x > at.x, options.walk, world.near);
  }

  void fly() {
    const std::optional<Impact> hit = world.cast(at, target - at);
    if (!hit) {
      at = target;
      return;
    }
    const Vec2 normal = hit->normal();
    go_to(contact(*hit, at, target - at));
    block(normal);
    const Response response = respond(normal);
    record(*hit, response);
    if (response != Response::lands || (target.x - at.x) * normal.x >= 0) return;
    // At the very end of a slope, the way uphill is along the next one.
    const Edge edge = hit->edge();
    const bool is_at_end =
        !hit->is_arc() && (target.x > at.x ? edge.to.x - at.x : at.x - edge.from.x) <= world.near;
    const std::optional<Floor> next =
        is_at_end ? world.floor_from(at, target.x > at.x, options.walk, world.near) : std::nullopt;
    // The next one may be just out of reach, and then the box first goes to the exact end of this one.
    walk_from(next ? next : *hit);
  }

  Ending run() {
    while (target != at && stalls < most_contacts_without_progress) {
      if (const std::optional<Floor> floor = ground_ahead()) {
        walk_from(floor);
      } else {
        fly();
      }
    }
    return {at, blocked, ground};
  }
};

}  // namespace tilescope::detail
