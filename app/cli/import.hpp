// `tilescope import` converts a level to a scene.
#pragma once

#include "cli/level_arguments.hpp"

namespace tilescope::cli {

struct ImportArguments {
  std::string output;
};

int import_command(const ImportArguments& arguments, const LevelArguments& level);

}  // namespace tilescope::cli
