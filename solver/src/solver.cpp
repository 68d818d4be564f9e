#include "tilescope/solver.hpp"

#include "tilescope/judge.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {

extern const SolverInfo quad_solver, center_solver, axis_solver, combined_solver, swept_solver,
    overlap_solver, pixel_solver;

std::span<const SolverInfo* const> builtin_solvers() {
  static constexpr std::array table{&quad_solver,  &center_solver,  &axis_solver, &combined_solver,
                                    &swept_solver, &overlap_solver, &pixel_solver};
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

bool within_limits(const Map& map, const Step& step) {
  const Pair<bool> allowed = per_axis([&](Axis axis) {
    const double tile = map.layout().tile[axis];
    return limits::allows_coordinate(step.box.at[axis], tile) &&
           limits::allows_box_side(step.box.size[axis], tile) && limits::allows_move(step.move[axis], tile);
  });
  return allowed.x && allowed.y;
}

StepResult solve(const Solver& solver, const Map& map, const Step& step, Trace* trace) {
  if (!within_limits(map, step)) return {.at = step.box.at, .failure = Failure::out_of_range};
  const auto solve_part = [&](const Step& part) {
    return solver.info->step(map, part, solver.choices, trace);
  };
  return solver.substep > 0 ? solve_in_parts(step, solver.substep, trace, solve_part) : solve_part(step);
}

}  // namespace tilescope
