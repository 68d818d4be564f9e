// `tilescope judge` judges the moves that a game logged.
#pragma once

#include "cli/habit_arguments.hpp"
#include "cli/level_arguments.hpp"

namespace tilescope::cli {

struct JudgeArguments {
  std::string recording;
  std::optional<double> tolerance;
  bool faults_only = false;
  bool json = false;
};

int judge_command(const JudgeArguments& arguments, const LevelArguments& level,
                  const SpaceArguments& space_arguments, const HabitArguments& habits);

}  // namespace tilescope::cli
