// Splitting a move into equal parts, for any solver.
#pragma once

#include "tilescope/limits.hpp"
#include "tilescope/step.hpp"
#include "tilescope/trace.hpp"

namespace tilescope {

inline double substep_count(Vec2 move, double substep) {
  return substep > 0 ? std::max(1.0, std::ceil(longest(move) / substep)) : 1.0;
}

/// Calls `solve_part(Step)` for every part, even after a block, and sums up the results.
template <class Function>
StepResult solve_in_parts(const Step& step, double substep, Trace* trace, Function solve_part) {
  const double count = substep_count(step.move, substep);
  if (!(count <= limits::substeps)) return {.at = step.box.at, .failure = Failure::too_many_substeps};
  const int parts = static_cast<int>(count);
  Step part = step;
  part.move = step.move / count;
  StepResult whole{.at = step.box.at};
  for (int index = 1; index <= parts; ++index) {
    const StepResult result = solve_part(part);
    if (result.failure != Failure::none) return {.at = step.box.at, .failure = result.failure};
    whole.at = part.box.at = result.at;
    whole.remainder = part.remainder = result.remainder;
    whole.blocked |= result.blocked;
    if (result.tried && !whole.tried) whole.tried = part.move * (index - 1);
    if (whole.tried) whole.tried = *whole.tried + result.tried.value_or(part.move);
    if (trace != nullptr) trace->emplace_back(event::SubstepDone{index, parts, part.box});
  }
  return whole;
}

}  // namespace tilescope
