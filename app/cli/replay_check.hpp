// The part of `check` that plays replays.
#pragma once

#include "cli/games.hpp"
#include "explore/replaying.hpp"

namespace tilescope::cli {

class ReplayChecker {
 public:
  explicit ReplayChecker(const Arguments& arguments) : arguments_(arguments) {}

  /// Throws an Error without consent, or if the game cannot be played.
  ReplayResult check(const Replay& replay);

 private:
  const Arguments& arguments_;
  std::optional<ReadyGame> game_;  // The last replay's, since the next mostly has the same.
};

}  // namespace tilescope::cli
