// `tilescope run` plays a scene and prints each frame.
#pragma once

#include "cli/level_arguments.hpp"
#include "cli/solver_arguments.hpp"

namespace tilescope::cli {

struct RunArguments {
  bool json = false;
  bool trace = false;
};

int run_command(const RunArguments& arguments, const LevelArguments& level, const SolverArguments& solvers);

}  // namespace tilescope::cli
