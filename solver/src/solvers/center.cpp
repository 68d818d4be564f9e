// Center distance, from "SFML Game Development By Example", chapter 7.
#include "resolver.hpp"

namespace tilescope {
namespace {

StepResult step_center(const Map& map, const Step& step, const Choices& /*choices*/, Trace* trace) {
  detail::Resolver resolver{map, step, trace};
  resolver.move_by(step.move);
  resolver.resolve_by_area(detail::OneWay::pushes, [&](const detail::Block& block) {
    const Vec2 difference = resolver.box.center() - resolver.box_of(block).center();
    const Axis axis = std::abs(difference.x) > std::abs(difference.y) ? Axis::x : Axis::y;
    const Direction chosen = direction_on(axis, difference[axis] >= 0);
    resolver.record(block, event::Centers{block.cell(), resolver.box, difference, chosen});
    return chosen;
  });
  return resolver.result();
}

}  // namespace

extern const SolverInfo center_solver{"center",
                                      "Center distance",
                                      "Pushes along the axis on which the two centers are farther apart.",
                                      step_center,
                                      {},
                                      0,
                                      detail::knows_rectangles};

}  // namespace tilescope
