// `tilescope export` writes a case as a test, or its map for a level editor.
#pragma once

#include "cli/level_arguments.hpp"
#include "cli/solver_arguments.hpp"

namespace tilescope::cli {

struct ExportArguments {
  std::string form;
  std::string output;
};

int export_command(const ExportArguments& arguments, const LevelArguments& level,
                   const SolverArguments& solvers);

}  // namespace tilescope::cli
