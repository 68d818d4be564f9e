// Splitting a move into equal parts, for any solver.
#pragma once

#include "tilescope/limits.hpp"
#include "tilescope/step.hpp"
#include "tilescope/trace.hpp"

namespace tilescope {

/// Into how many equal parts `move` must be split so that none is longer than `substep` on an axis. It is at
/// least 1, and is 1 for a `substep` of 0.
inline double substep_count(Vec2 move, double substep) {
  return substep > 0 ? std::max(1.0, std::ceil(longest(move) / substep)) : 1.0;
}

/// Splits the move, and calls `solve_part(Step)` for every part, even after a block. Returns the last
/// position with all the blocked sides. If a part fails, or there would be more than limits::substeps, the
/// whole step fails and stays where it was. Each part's end is appended to `trace` if there is one. A step of
/// another kind than StepKind::move is not split.
template <class Function>
StepResult solve_in_parts(const Step& step, double substep, Trace* trace, Function solve_part) {
  if (kind_of(step) != StepKind::move) return solve_part(step);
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
    whole.crushed = whole.crushed || result.crushed;
    if (result.normal != Vec2{}) whole.normal = result.normal;
    if (result.tried && !whole.tried) whole.tried = part.move * (index - 1);
    if (whole.tried) whole.tried = *whole.tried + result.tried.value_or(part.move);
    if (trace != nullptr) trace->emplace_back(event::SubstepDone{index, parts, part.box});
  }
  return whole;
}

}  // namespace tilescope
