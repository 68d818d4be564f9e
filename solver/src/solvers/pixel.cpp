// One pixel at a time, with the fraction carried to the next step.
#include "resolver.hpp"

namespace tilescope {
namespace {

/// Halves go to the even neighbour, so that a remainder of one half does not make a resting box jitter.
double nearest_whole(double value) {
  return value - std::remainder(value, 1.0);
}

event::Walked walk_pixels(detail::Resolver& resolver, Axis axis, double wanted) {
  event::Walked walk{axis, wanted, nearest_whole(wanted), 0, std::nullopt};
  const bool positive = walk.tried > 0;
  const double start = resolver.box.at[axis];
  for (double pixels = 0; pixels < std::abs(walk.tried);) {
    Box next = resolver.box;
    next.at[axis] = start + std::copysign(pixels + 1, walk.tried);
    const CellRange cells = resolver.map.overlapped(next);
    resolver.for_each_wall(cells, detail::one_way_in_pass(axis), [&](Cell cell) {
      if (!walk.stopped_by) walk.stopped_by = cell;
    });
    if (walk.stopped_by) {
      resolver.blocked |= bit(direction_on(axis, positive));
      break;
    }
    // Pixels that bring in no new cell need no test.
    const Ruler& ruler = resolver.map.ruler(axis);
    const double room = positive ? ruler.line(cells[axis].last + 1) - next.end()[axis]
                                 : next.at[axis] - ruler.line(cells[axis].first);
    pixels = std::min(pixels + std::max(1.0, std::floor(room)), std::abs(walk.tried));
    walk.walked = std::copysign(pixels, walk.tried);
    resolver.box.at[axis] = start + walk.walked;
  }
  return walk;
}

StepResult step_pixel(const Map& map, const Step& step, const Choices& /*choices*/, Trace* trace) {
  if (!(longest(step.remainder) <= 1)) return {.at = step.box.at, .failure = Failure::out_of_range};
  detail::Resolver resolver{map, step, trace};
  const Vec2 wanted = step.remainder + step.move;
  Vec2 tried;
  for (const Axis axis : axes) {
    const event::Walked walk = walk_pixels(resolver, axis, wanted[axis]);
    tried[axis] = walk.tried;
    resolver.record(walk);
    resolver.record(event::PassDone{axis, resolver.box});
  }
  return {.at = resolver.box.at, .blocked = resolver.blocked, .remainder = wanted - tried, .tried = tried};
}

}  // namespace

extern const SolverInfo pixel_solver{
    "pixel",
    "Pixel by pixel",
    "Walks whole pixels, x then y, and carries the fraction to the next frame.",
    step_pixel,
    {},
    1.0};

}  // namespace tilescope
