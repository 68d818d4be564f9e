// The user's game in the editor: playing it, exploring it, and replaying what was found.
#pragma once

#include <mutex>

#include "base/job.hpp"
#include "editor/state/baseline_file.hpp"
#include "editor/state/file_watch.hpp"
#include "explore/by_hand.hpp"
#include "explore/explorer.hpp"

namespace tilescope {

class GameSession {
 public:
  enum class Activity : std::uint8_t { none, playing, exploring };

  /// What its tasks have found out.
  struct News {
    std::string stage{};  ///< Empty once the game runs.
    double progress = 0;
    std::shared_ptr<const Exploration> exploration{};
    std::shared_ptr<const IncidentList> incidents{};  ///< What its problems are made of.
    std::string failure{};
    bool lacks_godot = false;
    Path log{};  ///< Of the game that is played by hand.
    std::vector<PlayedStretch> stretches{};
    std::optional<std::vector<std::string>> levels{};
    std::map<std::string, ReplayResult> replayed{};  ///< By a problem's key.
  };

  /// What the window knows of an explored problem.
  struct Listed {
    std::string key;
    bool is_ignored = false;
  };

  GameSession(GameSpec game, Scheduler& scheduler);

  // Each of these four runs the game's code, from a fresh copy.
  /// `ready` is a copy that has been made already, if any.
  void play(std::shared_ptr<const ReadyGame> ready = {});
  void explore();
  /// In a window. `key` is for News::replayed.
  void show_replay(const Replay& replay, const std::string& key);
  /// The work of making sure that it shows its problem, shrinking it and saving it.
  Job<std::string>::Work saving(PlayedMoment moment, Path path) const;
  void stop();
  /// Plays each explored problem's replay again, with no window, if the game's files have changed since. It
  /// also reads a baseline that has changed. Returns whether either has.
  bool watch_files();
  /// Writes an explored problem to the baseline, or takes it out. Throws an Error if that cannot be done.
  void set_ignored(std::size_t problem, bool is_ignored);

  /// Takes in what the tasks have done. Call it for each frame of the window.
  void poll();
  const News& news() const { return news_; }
  /// One for each problem of the exploration.
  const std::vector<Listed>& explored() const { return explored_; }
  /// Whether the last replay of that problem has passed.
  bool is_gone(const std::string& key) const;
  const BaselineFile& baseline() const { return baseline_; }
  Activity activity() const { return activity_; }
  bool is_replaying() const { return replay_ != nullptr; }
  bool is_busy() const { return activity_ != Activity::none || replay_ || listing_; }

  GameSpec spec;
  std::string godot;
  ExploreOptions options;
  bool has_consent = false;
  // What the window has made of the news.
  Path log_shown;
  bool has_shown_level = false;

 private:
  /// What the tasks write to.
  struct Shared {
    std::mutex mutex;
    News news;
    std::shared_ptr<const ReadyGame> played_game;
    std::shared_ptr<GameRun> played_run;  // Its log is followed even once it has ended.

    template <class Change>
    void update(Change change) {
      const std::lock_guard lock(mutex);
      change(news);
    }
  };

  using GameWork =
      std::function<void(const std::shared_ptr<const ReadyGame>&, Shared&, const std::stop_token&)>;
  std::unique_ptr<Job<bool>> start(const GameSpec& game, bool has_window, GameWork work,
                                   std::shared_ptr<const ReadyGame> ready = {});

  void list_explored();
  void replay_all();

  Scheduler& scheduler_;
  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  News news_;
  BaselineFile baseline_;
  std::vector<Listed> explored_;
  FileWatch sources_;
  Activity activity_ = Activity::none;
  std::unique_ptr<Job<bool>> task_;
  std::unique_ptr<Job<bool>> replay_;
  std::unique_ptr<Job<std::vector<std::string>>> listing_;
};

inline std::string key_of(const Problem& problem) {
  return key_of(problem.cause(), problem.advice);
}

}  // namespace tilescope
