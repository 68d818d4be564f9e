// `tilescope check` checks cases against what they expect.
#pragma once

#include "cli/solver_arguments.hpp"

namespace tilescope::cli {

struct CheckArguments {
  std::vector<std::string> paths;
  std::string junit;
  bool update = false;
  bool json = false;
};

int check_command(const CheckArguments& arguments, const SolverArguments& solvers);

}  // namespace tilescope::cli
