// Whether a move stays outside one edge or arc of an obstacle.
//
// No doubles lie exactly on a slope, so a box that is up to `near` behind an edge still counts as outside it,
// for as long as it goes no deeper. That is what carries it over seams.
#pragma once

#include "tilescope/obstacles.hpp"

namespace tilescope::detail {

struct Approach {
  double distance = 0;
  double speed = 0;  ///< Negative toward the edge's inside.
  bool stays_outside = false;
};

inline Approach approach_to_slope(const Obstacles& world, double distance, double speed) {
  const double sinking = world.near / 4;
  return {distance, speed, distance >= -world.near && (distance + speed >= -sinking || speed >= -sinking)};
}

/// It is negative if the move does not stay outside. A box must end flush with a flat edge, since the next
/// step may be among whole tiles.
inline double leeway_at_flat(const Obstacles& world, Axis axis, double distance, double speed) {
  return std::min(distance + world.near, std::max(distance + speed + world.slack[axis] / 2, speed));
}

inline Approach approach_to(const Obstacles& world, const Obstacle& obstacle, std::size_t edge, Vec2 from,
                            Vec2 move) {
  const double distance = obstacle.distance(edge, from);
  const double speed = dot(obstacle.normal(edge), move);
  if (edge >= directions.size()) return approach_to_slope(world, distance, speed);
  return {distance, speed, leeway_at_flat(world, axis_of(directions[edge]), distance, speed) >= 0};
}

/// Whether the move stays outside one of the four flat edges of an obstacle.
inline bool stays_outside_bounds(const Obstacles& world, const Bounds& bounds, Vec2 from, Vec2 move) {
  const Vec2 leeway = per_axis([&](Axis axis) {
    return std::max(leeway_at_flat(world, axis, bounds.low[axis] - from[axis], -move[axis]),
                    leeway_at_flat(world, axis, from[axis] - bounds.high[axis], move[axis]));
  });
  return std::max(leeway.x, leeway.y) >= 0;
}

/// The offset from the arc's center to the nearest point of the move.
inline Vec2 nearest_offset(const Arc& arc, Vec2 from, Vec2 move) {
  const Vec2 offset = from - arc.center;
  const double along = -dot(offset, move);
  if (along <= 0 || along >= dot(move, move)) return along <= 0 ? offset : offset + move;
  // This keeps the offset at right angles to a long move, however it rounds.
  return Vec2{-move.y, move.x} * (cross(move, offset) / dot(move, move));
}

/// Whether the tangent to the arc's circle at `nearest`, an offset from its center, keeps the whole move out.
inline bool is_kept_out(const Obstacles& world, const Arc& arc, Vec2 nearest, Vec2 from) {
  const double gap = straight_length(nearest) - arc.radius;
  const double gap_at_start = straight_length(from - arc.center) - arc.radius;
  return approach_to_slope(world, gap_at_start, gap - gap_at_start).stays_outside;
}

}  // namespace tilescope::detail
