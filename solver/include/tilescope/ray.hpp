// Ray casts.
#pragma once

#include "tilescope/map.hpp"
#include "tilescope/solid.hpp"

namespace tilescope {

struct RayHit {
  Cell cell;
  Vec2 point;
  double time = 0;                  ///< The part of the ray before the hit, 0 to 1.
  std::optional<Direction> normal;  ///< Where the face points; absent if the ray starts inside a wall.
  Vec2 exact_normal{};  ///< The same as a vector. For a slope, `normal` is only the nearest Direction.
  const Solid* solid = nullptr;  ///< The one that was hit, if any. `cell` then holds the point.
};

/// The first solid tile or piece, or one-way top from above, that the segment from `from` to `from + move`
/// enters; nothing if it enters none. Grazing a face or a corner is no hit, but no ray slips through a seam
/// or between diagonal tiles. A segment outside limits.hpp hits nothing.
std::optional<RayHit> cast_ray(const Map& map, Vec2 from, Vec2 move);
/// The same among solids, each at its `box`.
std::optional<RayHit> cast_ray(const Map& map, Vec2 from, Vec2 move, Solids solids);

}  // namespace tilescope
