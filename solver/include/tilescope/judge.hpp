// Says whether the result of a step is right, knowing nothing about the solver.
#pragma once

#include "tilescope/map.hpp"
#include "tilescope/step.hpp"
#include "tilescope/verdict.hpp"

namespace tilescope {

struct Judgement {
  Verdict verdict = Verdict::ok;
  double by = 0;  ///< The size of the fault, in pixels.

  friend bool operator==(const Judgement&, const Judgement&) = default;
};

/// The tolerance to pass to judge() unless a solver needs more: 1/1024 of the shorter tile side, in pixels.
inline double default_tolerance(const Map& map) {
  return std::min(map.layout().tile.x, map.layout().tile.y) / 1024;
}

/// Judges `result` as the outcome of `step`, whichever solver gave it.
///
/// It reads the result's `at`, `failure` and `tried`, and not its `blocked` sides. An error of up to
/// `tolerance` pixels is no fault, and neither is rounding, even at a tolerance of 0. Moving x first, y first
/// or in a straight line are all right. The verdict is exact, not sampled, and the same on every platform.
/// A box outside limits.hpp gives `invalid`. It changes nothing, and may allocate for a long move among
/// tiles.
Judgement judge(const Map& map, const Step& step, const StepResult& result, double tolerance);

}  // namespace tilescope
