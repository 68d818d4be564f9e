// Playing a game with its own keys to find its problems, each with a replay.
#pragma once

#include "explore/replaying.hpp"
#include "explore/search.hpp"
#include "log/problems/log_problems.hpp"

namespace tilescope {

struct ExploreOptions {
  std::int64_t frames = 100'000;
  std::uint64_t seed = 1;
  unsigned jobs = 1;  ///< It changes only how long it takes.
  Clock::duration timeout = default_game_timeout;
  GivenHabits habits{};
  bool measures = true;
  std::stop_token stop{};
};

struct ExploredProblem {
  LogProblem found;
  std::optional<Replay> replay{};  ///< Without one, it has not been confirmed.
};

/// Why it has no replay, or is only a note; or nothing.
std::string replay_remark(const ExploredProblem& explored);

/// What has been found so far.
struct Exploration {
  std::vector<ExploredProblem> problems{};  ///< The worst first.
  std::vector<LevelCoverage> coverage{};
  std::int64_t frames = 0;
  std::vector<std::string> remarks{};  ///< Sentences on how it was played.
  std::string doubt{};                 ///< Why it would say little that there is no problem, or nothing.

  std::size_t count_errors() const;
};

class Explorer {
 public:
  /// `game` must outlive it.
  Explorer(const ReadyGame& game, ExploreOptions options);

  /// Plays all the frames. `on_progress` gets the share that is done, and whether found() has changed. It
  /// throws an Error if the game cannot be played or fails, or Stopped; and found() then has what came
  /// before.
  void run(const std::function<void(double, bool)>& on_progress);
  Exploration found();
  const IncidentList& incidents() const { return incidents_; }

 private:
  /// A frame on which a group of faults showed.
  struct Witness {
    Replay run;
    std::int64_t frame = 0;
  };

  struct GroupState {
    std::deque<Witness> untried{};
    std::size_t witnesses = 0;
    std::int64_t last_witness = INT64_MIN / 2;  // Its frame, among those of all runs.
    std::optional<Confirmed> confirmed{};
  };

  void add(const JudgedMove& move);
  void add_witness(std::size_t group, const JudgedMove& move);
  void play(GameRun& run, const std::function<void(const JudgedMove&)>& on_players_move);
  std::optional<KeyRoles> try_keys(std::int64_t lead);
  void find_controls();
  void confirm_new();
  std::vector<LogProblem> problems();
  std::string doubt() const;

  const ReadyGame& game_;
  ExploreOptions options_;
  RunQueue queue_{game_, options_.jobs, options_.timeout, options_.stop};
  RunWatch watch_{"", RunWatch::Proof::is_needed};
  std::unique_ptr<LogRun> log_;
  IncidentList incidents_;
  ClipMaker clips_;
  std::map<std::size_t, GroupState> groups_;
  std::optional<KeySearch> search_;
  std::string player_;
  std::string keys_;
  std::int64_t frames_ = 0;
  std::int64_t frames_planned_ = 0;
  const GameRun* run_ = nullptr;  // The one that is being judged.
  std::function<void(const JudgedMove&)> on_players_move_;
  std::function<void(double, bool)> on_progress_;
  std::map<std::string, Vec2> movers_;
};

}  // namespace tilescope
