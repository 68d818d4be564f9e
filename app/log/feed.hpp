// A log that is read as it grows, with what the editor keeps of it.
#pragma once

#include "base/task.hpp"
#include "log/log_run.hpp"
#include "log/main_box.hpp"
#include "log/move_window.hpp"
#include "platform/tail.hpp"

namespace tilescope {

struct FeedSetup {
  Path log;
  std::optional<Scene> level{};  ///< For a log with no map, or to compare its map with.
  GameSpace space{};
  GivenHabits habits{};  ///< These come before the log's own.
  bool measures = true;
  std::optional<double> tolerance{};
  std::string box = "player";  ///< The one to follow, if the log has it.
  Path game{};                 ///< The game's folder, if the log is a temporary file elsewhere.

  /// Beside this, the game's code and levels are found, and files are saved.
  Path home() const { return game.empty() ? log : game / "tilescope.jsonl"; }
};

struct KeptBookmark {
  std::string text;
  Clip clip;                         ///< Up to the main box's last move before it.
  std::optional<FaultSeen> fault{};  ///< One just before it, which is likely what the player felt.
  /// Without that, the move that is likely meant, and what stopped it.
  std::uint64_t stop_serial = 0;
  std::optional<Stoppage> stop{};
};

/// What is kept of a run of the game, even once the next has begun.
struct RunFindings {
  std::size_t number = 1;
  std::size_t reading = 0;  ///< The feed's, when it began. A run that is judged again has another.
  IncidentList incidents{};
  std::vector<KeptBookmark> bookmarks{};
  std::uint64_t moves = 0;
  std::uint64_t faults = 0;
  std::shared_ptr<const GameCode> code{};  ///< Null unless the log has the text of some lines.
  SpaceAdvice space{};                     ///< Only once the next run has begun.
};

class Feed {
 public:
  explicit Feed(FeedSetup setup);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;

  /// Reads until there is no more, or the deadline has passed. Returns whether anything has changed.
  bool read(Clock::time_point deadline);
  /// Judges the run again from its start, with these in place of the setup's.
  void read_again(const GivenHabits& habits, std::optional<double> tolerance);

  const FeedSetup& setup() const { return setup_; }
  /// Goes up whenever the window starts afresh.
  std::size_t reading() const { return reading_; }
  bool is_behind() const { return is_behind_; }
  /// Whether the file has stood still for so long that the game has likely ended.
  bool is_silent() const { return run_.is_silent; }
  bool is_missing() const { return is_missing_; }
  /// Why this run cannot be read any further, or nothing.
  const std::string& problem() const { return run_.problem; }
  const std::vector<std::string>& warnings() const { return run_.warnings; }
  /// For each level whose map differs from the level file's.
  const std::vector<std::shared_ptr<const MapDifferences>>& differences() const { return run_.differences; }
  SpaceAdvice space_advice() const { return log_->world.advice(); }
  const LogJudge& judge() const { return log_->judge; }
  std::size_t lines_skipped() const { return log_->reader.lines_skipped(); }
  /// Why it would say little that this run has no fault, or nothing.
  std::string why_inconclusive() const { return log_->why_inconclusive(); }

  const MoveWindow& window() const { return run_.window; }
  /// The present run is the last. Those before it are the latest few that found something.
  const std::deque<RunFindings>& runs() const { return runs_; }
  const MainBox& main_box() const { return run_.main_box; }
  /// For this run and the later ones.
  void choose_box(const std::string& box);

 private:
  /// What starts afresh with each reading.
  struct Run {
    MainBox main_box;
    std::string problem{};
    std::vector<std::string> warnings{};
    std::vector<std::shared_ptr<const MapDifferences>> differences{};
    MoveWindow window{};
    ClipMaker clips{};
    Clock::time_point last_bytes = Clock::now();
    bool has_open_line = false;
    bool has_caught_up = false;
    bool is_silent = false;
    bool is_finished = false;
    bool is_space_checked = false;
  };

  void warn(std::string_view words);
  void warn_once(std::string_view words);
  void add(const JudgedMove& move);
  void add(const Bookmark& mark);
  void start_reading();
  void begin_new_run();
  void take(const TailPiece& piece);
  bool catch_up();

  FeedSetup setup_;
  std::optional<Scene> still_level_;  // Made once for all runs, since that reads the level's file.
  Tail tail_;
  LogHead before_cut_;
  std::deque<RunFindings> runs_{1};
  Run run_;
  std::unique_ptr<LogRun> log_;
  std::size_t reading_ = 0;
  bool is_behind_ = true;
  bool is_missing_ = false;
  bool has_grown_ = false;  // Since it was first read to its end, so a game is writing it.
};

}  // namespace tilescope
