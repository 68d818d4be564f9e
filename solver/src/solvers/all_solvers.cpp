#include "tilescope/solver.hpp"

#include "swept.hpp"
#include "tilescope/judge.hpp"
#include "tilescope/model.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {

extern const SolverInfo quad_solver, center_solver, axis_solver, combined_solver, swept_solver,
    overlap_solver, pixel_solver, sat_solver, foot_solver;

std::span<const SolverInfo* const> builtin_solvers() {
  static constexpr std::array table{&quad_solver,  &center_solver,  &axis_solver,  &combined_solver,
                                    &swept_solver, &overlap_solver, &pixel_solver, &sat_solver,
                                    &foot_solver,  &model::info};
  return table;
}

std::string_view describe(Failure failure) {
  switch (failure) {
    case Failure::none:
      return "";
    case Failure::out_of_range:
      return "the box or its move is past the limits for coordinates, sizes and moves";
    case Failure::buried:
      return "the box starts in a wall, with no free position within 64 tiles";
    case Failure::too_many_substeps:
      return "the move needs more than the limit of 65,536 substeps";
    case Failure::reported:
      break;
  }
  return "the solver failed";
}

double default_tolerance(const Solver& solver, const Map& map) {
  return solver.info->tolerance > 0 ? solver.info->tolerance : default_tolerance(map);
}

Habits default_habits(const Solver& solver) {
  return solver.info->habits != nullptr ? solver.info->habits(solver.choices) : Habits();
}

Box reach_of(const Map& map, const Step& step, double solid_speed) {
  // A slope turns a move on one axis into one on the other, and a push out of a tile takes the box aside.
  const Vec2 move = per_axis([&](Axis axis) { return std::abs(step.move[axis]) + solid_speed; });
  const Vec2 turned{move.y, move.x * (map.has_shapes() || step.box.radius > 0 ? limits::gradient : 0)};
  const Box widest = hull(step.box, resized(step.box, step.wanted_size.value_or(step.box.size)));
  return grown(widest, move + turned + map.layout().tile + step.box.size);
}

bool within_limits(const Map& map, const Step& step) {
  const Vec2 tile = map.layout().tile;
  return detail::allows(tile, step.box, step.move) && limits::allows_radius(step.box) &&
         (!step.wanted_size || detail::allows(tile, resized(step.box, *step.wanted_size), {}));
}

StepResult solve(const Solver& solver, const Map& map, const Step& step, Trace* trace) {
  if (!within_limits(map, step)) return detail::out_of_range(step);
  const StepKind kind = kind_of(step);
  if (kind == StepKind::resize) return detail::resize(map, step, trace);
  if (kind == StepKind::ride && !solver.info->rides) {
    if (trace != nullptr) trace->emplace_back(event::RideSkipped{step.box});
    return {.at = step.box.at, .remainder = step.remainder};
  }
  const auto solve_part = [&](const Step& part) {
    return solver.info->step(map, part, solver.choices, trace);
  };
  return solver.substep > 0 ? solve_in_parts(step, solver.substep, trace, solve_part) : solve_part(step);
}

}  // namespace tilescope
