// The shallower axis: the usual first attempt. It reads no push bits, so it snags on seams.
#include "resolver.hpp"

namespace tilescope {
namespace {

StepResult step_overlap(const Map& map, const Step& step, const Choices& /*choices*/, Trace* trace) {
  detail::Resolver resolver{map, step, trace};
  const auto choose = [&](const detail::Block& block) {
    const Box& box = resolver.box;
    const Box tile = resolver.box_of(block);
    const Pair<Direction> out =
        per_axis([&](Axis axis) { return direction_on(axis, box.center()[axis] >= tile.center()[axis]); });
    const Vec2 depth =
        per_axis([&](Axis axis) { return std::abs(resolver.flush_with(block, out[axis]) - box.at[axis]); });
    const Direction chosen = depth.x <= depth.y ? out.x : out.y;
    resolver.record(block, event::Depths{block.cell(), intersection(box, tile), depth, chosen});
    return chosen;
  };
  resolver.move_by(step.move);
  const Box target = resolver.box;
  resolver.for_each_wall(target, map.overlapped(target), detail::OneWay::pushes,
                         [&](const detail::Block& block) { resolver.resolve(block, choose); });
  return resolver.result();
}

}  // namespace

extern const SolverInfo overlap_solver{"overlap",
                                       "Shallower axis",
                                       "Each tile pushes at once along the axis of lesser penetration.",
                                       step_overlap,
                                       {},
                                       0,
                                       detail::knows_rectangles};

}  // namespace tilescope
