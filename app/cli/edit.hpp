// `tilescope` with no command opens the editor.
#pragma once

#include "cli/level_arguments.hpp"
#include "cli/solver_arguments.hpp"

namespace tilescope::cli {

struct EditArguments {
  std::string recording;
};

int edit_command(const EditArguments& arguments, const LevelArguments& level, const SolverArguments& solvers,
                 const SpaceArguments& space_arguments);

}  // namespace tilescope::cli
