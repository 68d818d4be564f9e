// `tilescope hunt` searches for faults, and shrinks them to cases.
#pragma once

#include "cli/filter_arguments.hpp"
#include "cli/level_arguments.hpp"
#include "cli/solver_arguments.hpp"

namespace tilescope::cli {

struct HuntArguments {
  std::string size;
  double speed = 0;
  std::string moves = "1000000";
  std::uint64_t seed = 1;
  std::string shard;
  FilterArguments filter;
  std::string features;
  std::string output;
  unsigned jobs = 0;  ///< 0 for one per core.
  bool exhaustive = false;
  bool walk = false;
  bool vary = false;
  bool json = false;
};

int hunt_command(const HuntArguments& arguments, const LevelArguments& level, const SolverArguments& solvers);

}  // namespace tilescope::cli
