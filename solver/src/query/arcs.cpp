// Which parts of the obstacles' arcs a round box can meet.
#include "tilescope/obstacles.hpp"

namespace tilescope {
namespace {

/// A share of an arc. Crossings that are closer together than this are one.
constexpr double least_share = 0x1p-44;
/// Two directions whose product is smaller than this are at right angles, but for rounding.
constexpr double right_angle = 0x1p-40;

/// The first share after `after` at which the arc crosses a line or a circle of the obstacle's outline, taken
/// `depth` inside it; or 1. Until there, the arc stays on one side of the outline.
double next_crossing(const Arc& arc, const Obstacle& obstacle, double after, double depth) {
  double next = 1;
  // Takes the two normals of the arc that have `cosine` with `direction`.
  const auto cross_at = [&](Vec2 direction, double cosine) {
    if (!(std::abs(cosine) < 1)) return;
    const Vec2 aside = Vec2{-direction.y, direction.x} * std::sqrt((1 - cosine) * (1 + cosine));
    for (const Vec2 normal : {direction * cosine + aside, direction * cosine - aside}) {
      if (arc.spans(normal) && arc.share_of(normal) > after + least_share)
        next = std::min(next, arc.share_of(normal));
    }
  };
  for (std::size_t edge = 0; edge < obstacle.edge_count(); ++edge)
    cross_at(obstacle.normal(edge), -(obstacle.distance(edge, arc.center) + depth) / arc.radius);
  const double radius = obstacle.radius - depth;
  for (std::size_t index = 0; index < obstacle.arc_count(); ++index) {
    const Vec2 between = obstacle.arc(index).center - arc.center;
    const double apart = straight_length(between);
    if (apart == 0) continue;
    cross_at(between / apart,
             (apart + (arc.radius - radius) * (arc.radius + radius) / apart) / (2 * arc.radius));
  }
  return next;
}

/// The part of `arc` whose normals do not lean toward `direction`.
std::optional<Arc> facing_away_from(Arc arc, Vec2 direction) {
  const double first = dot(arc.from, direction);
  const double last = dot(arc.to, direction);
  if (std::max(first, last) <= right_angle) return arc;
  if (std::min(first, last) >= -right_angle) return std::nullopt;
  (first > 0 ? arc.from : arc.to) = arc.normal_at(first / (first - last));
  return arc;
}

/// What is left of the arc around the corner `point`, where floors go on from there.
std::optional<Arc> beyond_floors(const Obstacles& world, const Arc& arc, Vec2 point) {
  Obstacles floors = world;
  floors.body = {};
  floors.radius = 0;
  std::optional<Arc> rest = arc;
  floors.any({point, point}, [&](const Obstacle& other) {
    for (std::size_t index = 0; rest && index < other.edge_count(); ++index) {
      if (other.normal(index).y >= 0 || std::abs(other.distance(index, point)) > world.near) continue;
      const Edge floor = other.edge(index);
      const Vec2 along{-floor.normal.y, floor.normal.x};
      const double behind = dot(point - floor.from, along);
      const double ahead = dot(floor.to - point, along);
      if (std::min(behind, ahead) < -world.near) continue;
      if (ahead > world.near) rest = facing_away_from(*rest, along);
      if (rest && behind > world.near) rest = facing_away_from(*rest, along * -1);
    }
    return !rest;
  });
  return rest;
}

}  // namespace

std::optional<Arc> clipped(const Arc& arc, const Bounds& area) {
  if (!touches(arc.bounds(), area)) return std::nullopt;
  Arc part = arc;
  for (const Axis axis : axes) {
    const double low = (area.low[axis] - arc.center[axis]) / arc.radius;
    const double high = (area.high[axis] - arc.center[axis]) / arc.radius;
    if (std::max(part.from[axis], part.to[axis]) < low || std::min(part.from[axis], part.to[axis]) > high)
      return std::nullopt;
    for (Vec2* end : {&part.from, &part.to}) {
      const double within = std::clamp((*end)[axis], low, high);
      if (within != (*end)[axis]) *end = arc.normal_with(axis, within);
    }
  }
  return part;
}

std::optional<Arc> Obstacles::blocking_arc(const Obstacle& obstacle, std::size_t arc) const {
  const Arc whole = obstacle.arc(arc);
  const Vec2 outward = whole.from + whole.to;
  if (obstacle.one_way) {
    if (outward.y > 0) return std::nullopt;
    // A round solid has no corner for a floor to go on from.
    return obstacle.radius > radius ? whole : beyond_floors(*this, whole, obstacle.surface(arc, {}).ends[0]);
  }
  const auto has_wall_on = [&](Axis axis) {
    return is_buried(obstacle, direction_on(axis, outward[axis] > 0));
  };
  return has_wall_on(Axis::x) || has_wall_on(Axis::y) ? std::nullopt : std::optional(whole);
}

std::pair<double, double> Obstacles::open_part_from(const Arc& arc, double share, double depth) const {
  double first = share;
  while (share < 1) {
    double hidden_until = share;
    double open_until = 1;
    for_each(arc.part(share, 1).bounds(), [&](const Obstacle& obstacle) {
      if (obstacle.one_way) return;
      const double crossing = next_crossing(arc, obstacle, share, depth);
      if (obstacle.holds(arc.point(arc.normal_at((share + crossing) / 2)), depth)) {
        hidden_until = std::max(hidden_until, crossing);
      } else {
        open_until = std::min(open_until, crossing);
      }
    });
    if (hidden_until == share) {
      share = open_until;
    } else if (first < share) {
      break;
    } else {
      first = share = hidden_until;
    }
  }
  return {first, share};
}

Vec2 end_of_walk(const Arc& floor, bool rightward, double walk) {
  const Vec2 end = rightward ? floor.to : floor.from;
  const bool is_downhill = (end.x > 0) == rightward;
  if (!is_downhill || is_walkable(end, walk)) return end;
  return Vec2{rightward ? walk : -walk, -1} / straight_length({walk, 1});
}

std::optional<Vec2> Obstacles::floor_on_arc(const Obstacle& obstacle, std::size_t arc, Vec2 position,
                                            bool rightward, double walk, double reach) const {
  const Vec2 offset = position - obstacle.arc(arc).center;
  const double from_center = straight_length(offset);
  if (std::abs(from_center - obstacle.radius) > reach || !is_walkable(offset, walk)) return std::nullopt;
  const std::optional<Arc> floor = blocking_arc(obstacle, arc);
  if (!floor || (floor->from + floor->to).y > 0) return std::nullopt;
  const double sign = rightward ? 1 : -1;
  const double behind = sign * (position.x - floor->point(rightward ? floor->from : floor->to).x);
  const double ahead = sign * (floor->point(end_of_walk(*floor, rightward, walk)).x - position.x);
  return behind >= -near && ahead > near ? std::optional(offset / from_center) : std::nullopt;
}

[[gnu::noinline]] std::optional<ObstacleEdge> Obstacles::arc_floor_from(Vec2 position, bool rightward,
                                                                        double walk, double reach) const {
  const double sign = rightward ? 1 : -1;
  std::optional<ObstacleEdge> highest;
  for_each(grown(Bounds{position, position}, {0, reach}), [&](const Obstacle& obstacle) {
    for (std::size_t index = 0; index < obstacle.arc_count(); ++index) {
      const std::optional<Vec2> normal = floor_on_arc(obstacle, index, position, rightward, walk, reach);
      if (normal && (!highest || sign * normal->x < sign * highest->normal().x))
        highest = {obstacle, index, *normal};
    }
  });
  return highest;
}

}  // namespace tilescope
