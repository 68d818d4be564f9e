// The judge looks at one move, and so misses the bugs of the game loop around it. A check follows a box from
// frame to frame for those. docs/internals/game-loop.md says how each decides.
#pragma once

#include "analysis/checks/memory.hpp"

namespace tilescope {

struct Check {
  Cause cause;
  /// Reports a fault of this frame. It runs for every frame, so its first tests must be cheap.
  std::optional<Symptom> (*look)(const Watched&, LoopMemory&);
};

std::optional<Symptom> check_two_positions(const Watched& watched, LoopMemory& loop);
std::optional<Symptom> check_moved_outside(const Watched& watched, LoopMemory& loop);
std::optional<Symptom> check_kept_velocity(const Watched& watched, LoopMemory& loop);
std::optional<Symptom> check_lost_jump(const Watched& watched, LoopMemory& loop);

/// If several find a fault in one frame, the first names it.
inline constexpr std::array all_checks{
    Check{Cause::two_positions, check_two_positions}, Check{Cause::moved_outside, check_moved_outside},
    Check{Cause::kept_velocity, check_kept_velocity}, Check{Cause::lost_jump, check_lost_jump}};

/// Whether one of those names it, or a check of the level. The move itself may then be right.
bool is_from_check(Cause cause);

/// Runs the checks on the frames of one box on one map.
class FrameWindow {
 public:
  /// Takes the box's next frame, and returns what a check has found in it; or null. Where the judge has found
  /// a fault too, its verdict and size stay and the check gives the cause.
  std::shared_ptr<const Symptom> add(const Map& map, const Frame& frame, const JudgeSettings& settings,
                                     std::span<const Check> checks = all_checks);
  /// For a logged box, call it before each add(), until which `logged` must live.
  void go_to(const LoggedMove& logged);
  /// For another box, or another run.
  void clear() { *this = {}; }

 private:
  LoopMemory memory_;
  std::optional<WatchedFrame> last_;
  FrameNumber number_ = 0;
  std::int64_t game_frame_ = 0;
  const LoggedMove* logged_ = nullptr;
};

}  // namespace tilescope
