// Making a replay of what the user has played.
#pragma once

#include "explore/replaying.hpp"

namespace tilescope {

struct PlayedMoment {
  Replay replay;
  std::int64_t frame = 0;  ///< Of its plan.
};

/// It starts in the scene in which the player last appeared before that frame of the log.
PlayedMoment replay_up_to(const GameSpec& game, const std::vector<PlayedStretch>& stretches,
                          std::int64_t frame, ReplayedProblem problem);

}  // namespace tilescope
