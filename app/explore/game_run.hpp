// One process of a game, which plays one plan from the game's start.
#pragma once

#include <deque>
#include <set>

#include "base/text_file.hpp"
#include "explore/game.hpp"
#include "platform/tail.hpp"

namespace tilescope {

struct RunSetup {
  KeyPlan plan{};
  std::uint64_t seed = 1;
  bool is_peaceful = false;      ///< Areas and enemies are turned off.
  std::int64_t logged_from = 0;  ///< The frames before it have been judged in another run.
  bool has_window = false;       ///< It is shown, at its own speed.
  bool is_by_hand = false;       ///< The user plays, and there is no plan.
};

/// A stretch of play by hand, from the frame on which the player appeared.
struct PlayedStretch {
  std::string scene{};
  std::int64_t first_frame = 0;
  std::map<std::int64_t, KeyNames> keys{};  ///< By the frame from which they are down.
};

/// What a driver says besides the log.
struct RunReport {
  std::string player{};  ///< Empty until it has been found.
  std::int64_t frames = 0;
  bool is_done = false;
  std::vector<std::string> bodies{};  ///< If none of them is the player.
  std::map<std::string, Vec2>
      movers{};  ///< The platforms that have moved, by their paths, and where they were last.
  std::set<std::string> unknown{};  ///< Actions and bodies of the plan that the game does not have.
  std::vector<PlayedStretch> stretches{};
};

inline constexpr std::chrono::seconds default_game_timeout{10};

class GameRun {
 public:
  /// The process starts at the first poll(). `game` must outlive it.
  GameRun(const ReadyGame& game, RunSetup setup, Clock::duration timeout = default_game_timeout);

  /// Waits for no longer than `patience`. It is false once the process has ended.
  bool poll(std::chrono::milliseconds patience = {});
  /// Ends the process, and keeps its files.
  void end();
  bool is_over() const { return is_over_; }
  const RunSetup& setup() const { return setup_; }
  const RunReport& report() const { return report_; }
  Path log() const { return folder_.path() / "log.jsonl"; }
  /// Such as "crashed (Segmentation fault)". It is empty unless the game has failed.
  const std::string& failure() const { return failure_; }
  /// What the game has printed about its errors, to follow a sentence; or nothing.
  std::string last_words() const;

 private:
  Launch launch() const;
  void take_report(const std::vector<std::string_view>& words);
  void take_errors(const TextLine& line);

  const ReadyGame& game_;
  RunSetup setup_;
  Clock::duration timeout_;
  ScratchFolder folder_{game_.scratch->path()};
  std::optional<Child> child_;
  Tail report_file_{folder_.path() / "report.txt"};
  LineSplitter report_lines_;
  LineSplitter error_lines_;
  RunReport report_;
  std::deque<std::string> errors_;
  Clock::time_point deadline_;
  bool is_over_ = false;
  std::string failure_;
};

/// Runs a few at once, in the order in which they were added.
class RunQueue {
 public:
  RunQueue(const ReadyGame& game, unsigned jobs, Clock::duration timeout, std::stop_token stop)
      : game_(game), jobs_(jobs), timeout_(timeout), stop_(std::move(stop)) {}

  /// It is cancelled if the last copy goes. An urgent one goes before those that have not begun.
  std::shared_ptr<GameRun> add(RunSetup setup, bool is_urgent = false);
  /// Passes on its log as that comes, until it is over. Throws Stopped.
  void follow(GameRun& run, const std::function<void(std::string_view)>& take);

 private:
  void poll_others(const GameRun& followed);

  const ReadyGame& game_;
  unsigned jobs_;
  Clock::duration timeout_;
  std::stop_token stop_;
  std::deque<std::weak_ptr<GameRun>> waiting_;
  std::vector<std::weak_ptr<GameRun>> running_;
};

}  // namespace tilescope
