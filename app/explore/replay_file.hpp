// A replay is a test that runs the real game: keys to press, and a problem that must not occur.
#pragma once

#include "explore/game.hpp"
#include "log/log_judge.hpp"

namespace tilescope {

inline constexpr std::string_view replay_ending = ".replay.json";

/// What one move shows of a problem. Its cause takes a longer log to tell than a replay has.
struct FaultSign {
  Verdict verdict = Verdict::ok;
  Cause guess = Cause::unknown;

  friend bool operator==(const FaultSign&, const FaultSign&) = default;
};

struct ReplayedProblem {
  std::string summary{};
  Cause cause = Cause::unknown;
  std::string level{};
  Vec2 at{};  ///< The middle of the player, as it occurs.
  /// Without one, as for a bookmark, any fault at the place counts.
  std::optional<FaultSign> sign{};
  bool is_local = false;   ///< It is a tile's or a node's, so the same sign elsewhere is another problem.
  std::string jump{};      ///< The key, if the problem is that it does nothing.
  std::string platform{};  ///< The node, if the problem is that it does not carry. It may be anywhere.
  std::vector<FaultSign> besides{};  ///< Those of other problems that the run had.
};

struct Replay {
  GameSpec game{};
  std::uint64_t seed = 1;
  bool is_peaceful = false;
  GivenHabits habits{};
  KeyPlan plan{};
  ReplayedProblem problem{};
};

bool is_replay_file(const Path& path);
Replay load_replay(const Path& path);
/// `folder` is where the file is.
Replay parse_replay(std::string text, std::string name, const Path& folder);
std::string replay_text(const Replay& replay, const Path& folder);
/// Its cause, for a file's name.
std::string replay_name(const Replay& replay);
/// As CAUSE-N.replay.json, and never over another replay.
Path save_replay_in(const Replay& replay, const Path& folder);

}  // namespace tilescope
