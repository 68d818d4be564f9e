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

/// Each path that is no folder, and the `*.scene.json` files at any depth in each that is, sorted.
std::vector<Path> case_files(const std::vector<std::string>& paths);

int check_command(const CheckArguments& arguments, const SolverArguments& solvers);

}  // namespace tilescope::cli
