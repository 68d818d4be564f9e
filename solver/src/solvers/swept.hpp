// The parts of `swept` that go beyond whole tiles.
#pragma once

#include "tilescope/limits.hpp"
#include "tilescope/obstacles.hpp"
#include "tilescope/solver.hpp"

namespace tilescope::detail {

/// Whether the step has solids, or a shape touches the area that its move covers, grown by `margin` pixels.
inline bool may_meet_shapes(const Map& map, const Step& step, double margin, Trace* trace) {
  if (!step.solids.empty()) return true;
  if (!map.has_shapes()) return false;
  const Box area = hull(step.box, {step.box.at + step.move, step.box.size});
  const CellRange cells =
      map.overlapped(grown(area, map.layout().tile * Ruler::doubt + Vec2{margin, margin}));
  if (trace != nullptr) trace->emplace_back(event::Visited{cells});
  return map.any(cells, flag::unknown);
}

inline Obstacles obstacles_of(const Map& map, const Step& step, Trace* trace) {
  Obstacles world = obstacles_for(map, step.solids, step.box, limits::gradient * longest(step.move));
  world.blocking = step.ignore_one_way ? Blocking::solid : Blocking::all;
  world.trace = trace;
  return world;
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
StepResult sweep_obstacles(const Obstacles& world, Vec2 start, Vec2 move, const SweepOptions& options);
/// Carries and pushes the box as the step's solids move.
StepResult ride(const Map& map, const Step& step, const SweepOptions& options, Trace* trace);
/// Takes the size wanted if there is room. Every built-in solver resizes so.
StepResult resize(const Map& map, const Step& step, Trace* trace);

}  // namespace tilescope::detail
