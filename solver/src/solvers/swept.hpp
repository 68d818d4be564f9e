// The parts of `swept` that go beyond whole tiles.
#pragma once

#include "../query/areas.hpp"
#include "tilescope/limits.hpp"
#include "tilescope/obstacles.hpp"
#include "tilescope/solver.hpp"

namespace tilescope::detail {

/// Whether a solid or a `?` cell touches the area that the step's move covers, grown by `more` pixels.
inline bool may_meet_shapes(const Map& map, const Step& step, Trace* trace, double more = 0) {
  if (step.solids.empty() && !map.has_shapes()) return false;
  const double margin = more + 2 * obstacles_for(map, {}, step.box).near;
  const Bounds area = area_covered(bounds_of(step.box.at, step.box.at + step.move), step.box.size, margin);
  if (has_solid_in(step, area)) return true;
  if (!map.has_shapes()) return false;
  const CellRange cells = cells_in(map, area);
  if (trace != nullptr) trace->emplace_back(event::Visited{cells});
  return map.any(cells, flag::unknown);
}

inline Obstacles obstacles_of(const Map& map, const Step& step, Trace* trace) {
  Obstacles world = obstacles_for(map, step.solids, step.box, limits::gradient * longest(step.move));
  world.blocking = step.ignore_one_way ? Blocking::solid : Blocking::all;
  world.trace = trace;
  return world;
}

/// Whether a box and its move are within the limits for this size of tile.
inline bool allows(Vec2 tile, const Box& box, Vec2 move) {
  const Pair<bool> allowed = per_axis([&](Axis axis) {
    return limits::allows_coordinate(box.at[axis], tile[axis]) &&
           limits::allows_box_side(box.size[axis], tile[axis]) && limits::allows_move(move[axis], tile[axis]);
  });
  return allowed.x && allowed.y;
}

inline StepResult out_of_range(const Step& step) {
  return {.at = step.box.at, .failure = Failure::out_of_range};
}

/// The sides that a push out of a wall blocks.
inline Sides sides_against(Vec2 push, double least) {
  Sides sides = 0;
  for (const Axis axis : axes) {
    if (std::abs(push[axis]) > least) sides |= bit(direction_on(axis, push[axis] < 0));
  }
  return sides;
}

/// The ground's normal among flat faces.
constexpr Vec2 flat_normal(Sides blocked) {
  return {0, static_cast<double>(-static_cast<int>((blocked & bit(Direction::down)) != 0))};
}

/// Moves the box of `world` from `start`, which may be inside an obstacle.
StepResult sweep_obstacles(Obstacles world, Vec2 start, Vec2 move, const SweepOptions& options);

// The short cuts. Each gives the same bits as the long way, or else false.

/// It is quicker to copy than a StepResult.
struct Ending {
  Vec2 at;
  Sides blocked = 0;
  Vec2 normal{};
};

inline StepResult result_of(const Ending& end) {
  return {.at = end.at, .blocked = end.blocked, .normal = end.normal};
}

/// For a plain box that walks from a slope or meets nothing, with no solids.
bool stride(const Map& map, const Step& step, const SweepOptions& options, Ending& end);
/// For a plain box in the air among whole tiles, within the limits.
bool dash(const Map& map, const Step& step, Ending& result);
/// For a round box among whole solid tiles, within the limits.
bool sweep_round_tiles(const Map& map, const Step& step, const SweepOptions& options, Ending& end);

/// Carries and pushes the box as the step's solids move.
StepResult ride(const Map& map, const Step& step, const SweepOptions& options, Trace* trace);
/// Takes the size wanted if there is room. Every built-in solver resizes so.
StepResult resize(const Map& map, const Step& step, Trace* trace);

}  // namespace tilescope::detail
