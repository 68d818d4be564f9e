// `tilescope kit` writes the file that makes a game log its map and its moves.
#pragma once

#include <string>

namespace tilescope::cli {

struct KitArguments {
  std::string engine;
  std::string output;
};

int kit_command(const KitArguments& arguments);

}  // namespace tilescope::cli
