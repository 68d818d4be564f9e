#include "lint/lips.hpp"

namespace tilescope {
namespace {

/// A face that leans up to about 46 degrees from the surface is a part of it.
bool is_along(Vec2 normal, Vec2 surface) {
  return dot(normal, surface) > 0.69;
}

struct Slide {
  Vec2 end;
  std::optional<Hit> wall{};
};

/// Goes `distance` along `way`, and over whatever rises gently.
Slide slide(const Obstacles& obstacles, Vec2 from, Vec2 way, double distance, Vec2 surface) {
  Vec2 heading = way;
  for (int turn = 0; turn < 6 && distance > 0; ++turn) {
    const std::optional<Hit> hit = obstacles.cast(from, heading * distance);
    if (!hit) return {from + heading * distance};
    from = from + heading * (distance * hit->time);
    distance *= 1 - hit->time;
    const Vec2 normal = hit->normal();
    if (!is_along(normal, surface)) return {from, hit};
    heading = way - surface * (dot(way, normal) / dot(surface, normal));
  }
  return {from};
}

/// The point of a face that is nearest to `point`, and one that is just inside its owner there.
std::pair<Vec2, Vec2> nearest_on(const Surface& face, Vec2 point, double depth) {
  const Vec2 along = face.ends[1] - face.ends[0];
  const double length = straight_length(along);
  if (length == 0) return {face.ends[0], face.ends[0] - face.normal * depth};
  const double at = dot(point - face.ends[0], along) / length;
  const double inset = std::min(2 * depth, length / 2);
  return {face.ends[0] + along * (std::clamp(at, 0.0, length) / length),
          face.ends[0] + along * (std::clamp(at, inset, length - inset) / length) - face.normal * depth};
}

}  // namespace

std::optional<Lip> lip_at(Obstacles obstacles, const Corner& corner, Axis axis, std::optional<double> limit) {
  obstacles.radius = 0;
  const Vec2 tile = obstacles.map->layout().tile;
  const double highest = limit.value_or(highest_lip(tile[axis]));
  const double least = tile[axis] / 2048;
  const Vec2 size = obstacles.body.high - obstacles.body.low;
  Lip lip{direction_on(axis, corner.outward[axis] > 0),
          direction_on(other(axis), corner.outward[other(axis)] < 0)};
  const Vec2 surface = unit_vector(lip.normal);
  const Vec2 way = unit_vector(lip.way);
  // The position at which the box's leading corner on the surface is at the level's corner.
  const Vec2 touching =
      corner.point - per_axis([&](Axis on) { return corner.outward[on] < 0 ? size[on] : 0; });

  Vec2 from = touching - way * highest + surface * (least / 2);
  const Vec2 drop = surface * (-2.1 * highest);
  const std::optional<Hit> ground = obstacles.cast(from, drop);
  if (!ground || !is_along(ground->normal(), surface) || obstacles.holds(from, obstacles.near))
    return std::nullopt;
  from = from + drop * ground->time;
  // A box that a falling surface holds up by its rear goes down as it goes on.
  const double fall = std::max(0.0, dot(way, ground->normal()) / dot(surface, ground->normal()));
  if (const Vec2 downhill = (way - surface * fall) * highest; fall > 0) {
    const std::optional<Hit> met = obstacles.cast(from, downhill);
    from = from + downhill * (met ? met->time : 1);
  }
  const Slide run = slide(obstacles, from, way, dot(touching - from, way) + least, surface);
  lip.height = dot(touching - run.end, surface);
  if (!run.wall || lip.height < least || lip.height > highest) return std::nullopt;

  // It is no lip if the box would stop there anyway.
  const Vec2 over = touching + surface * (least / 2);
  if (obstacles.holds(over, obstacles.near) ||
      slide(obstacles, over, way, tile[other(axis)] / 4, surface).wall)
    return std::nullopt;
  lip.stopped = {run.end, size};
  lip.top = corner.point;
  lip.in_high = nearest_on(run.wall->surface(), corner.point, least / 2).second;
  lip.foot = nearest_on(ground->surface(), corner.point, 0).first;
  lip.in_low = nearest_on(ground->surface(), corner.point - way * (4 * least), least / 2).second;
  return lip;
}

}  // namespace tilescope
