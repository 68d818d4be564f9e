// The shallower axis: the usual first attempt. It reads no push bits, so it snags on seams.
#include "resolver.hpp"

namespace tilescope {
namespace {

StepResult step_overlap(const Map& map, const Step& step, const Choices& /*choices*/, Trace* trace) {
  detail::Resolver resolver{map, step, trace};
  const auto choose = [&](Cell cell) {
    const Box& box = resolver.box;
    const Box tile = map.box_of(cell);
    const Pair<Direction> out =
        per_axis([&](Axis axis) { return direction_on(axis, box.center()[axis] >= tile.center()[axis]); });
    const Vec2 depth =
        per_axis([&](Axis axis) { return std::abs(resolver.flush_with(cell, out[axis]) - box.at[axis]); });
    const Direction chosen = depth.x <= depth.y ? out.x : out.y;
    resolver.record(event::Depths{cell, intersection(box, tile), depth, chosen});
    return chosen;
  };
  resolver.move_by(step.move);
  resolver.for_each_wall(map.overlapped(resolver.box), detail::OneWay::pushes,
                         [&](Cell cell) { resolver.resolve(cell, choose); });
  return resolver.result();
}

}  // namespace

extern const SolverInfo overlap_solver{"overlap", "Shallower axis",
                                       "Each tile pushes at once along the axis of lesser penetration.",
                                       step_overlap};

}  // namespace tilescope
