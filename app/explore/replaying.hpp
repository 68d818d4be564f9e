// Playing a replay in a fresh process, and making one as short as it can be.
#pragma once

#include "explore/game_run.hpp"
#include "explore/replay_file.hpp"
#include "explore/run_watch.hpp"
#include "log/incidents.hpp"
#include "log/log_run.hpp"

namespace tilescope {

/// So that the replay of a mended game goes on past the place.
inline constexpr std::int64_t frames_after_fault = 10;

struct ReplayResult {
  enum class Outcome : std::uint8_t { occurs, is_gone, is_not_reached };

  Outcome outcome = Outcome::is_not_reached;
  std::string words{};  ///< Why it does not pass, as a sentence.
  std::int64_t frames = 0;
  /// If it occurs: its first fault, with the moves that lead there.
  std::optional<Problem> first{};
  bool has_same_sign = false;
  Vec2 began_at{};  ///< A fault may take frames to show, and a mended game goes another way from here on.
  std::vector<FaultSign> others{};
};

FaultSign sign_of(const Symptom& symptom);
/// It has no warnings, and looks for levels in the game's own folder. `watch` must outlive it.
std::unique_ptr<LogRun> log_of(const ReadyGame& game, RunWatch& watch, LogJudgeSetup judging);
RunSetup run_of(const Replay& replay);
/// Throws an Error if the game has failed, or has no player.
void require_played(const ReadyGame& game, const GameRun& run);
/// Waits for the run to end. Throws an Error if the game fails before the problem occurs.
ReplayResult judge_replay(const ReadyGame& game, const Replay& replay, RunQueue& queue, GameRun& run);

/// Each try takes a start of the game.
enum class Shrinking : std::uint8_t { episode, keys };

struct Confirmed {
  Replay replay;
  Problem example;
};

/// `whole` is all of the run in which the problem occurred on that frame. `keep` gets the first replay that
/// shows it again and each shorter one, so that an interrupt loses none.
void confirm(const ReadyGame& game, const Replay& whole, std::int64_t frame, RunQueue& queue,
             Shrinking shrinking, const std::function<void(Confirmed)>& keep);

}  // namespace tilescope
