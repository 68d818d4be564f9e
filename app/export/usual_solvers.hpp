// The ways in which sound solvers usually answer. They only suggest results, and the judge decides.
#pragma once

#include "tilescope/solver.hpp"

namespace tilescope {

/// `swept`, changed to move as another kind of solver does.
struct UsualSolver {
  using Rounding = double (*)(double);

  std::optional<Axis> first{};  ///< The axis that it moves on first. Without one, it goes in a straight line.
  SweepOptions options{};
  double substep = 0;
  double skin = 0;
  double foot = HUGE_VAL;
  double max_move = HUGE_VAL;
  /// How it makes a move whole, if it does. It carries the rest to its next step.
  Pair<Rounding> rounding{};
  bool gives_tried = false;
};

/// Those that a game with these habits might be, the plainest first.
std::vector<UsualSolver> usual_solvers(const Map& map, const Habits& habits, bool is_round = false);
StepResult usual_result(const UsualSolver& solver, const Map& map, Step step);
/// Their results for one step, and the other places where a solver may stop: around a corner, out of a wall,
/// or on the ground. Many are wrong, and some come twice.
std::vector<StepResult> likely_results(const Map& map, const Step& step, const Habits& habits,
                                       const std::vector<UsualSolver>& solvers);

}  // namespace tilescope
