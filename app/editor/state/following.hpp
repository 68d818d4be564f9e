// A game's log that an open scene shows a part of. It is outside the document, and so outside undo.
#pragma once

#include "editor/state/feed_problems.hpp"

namespace tilescope {

/// A part of an incident, or a bookmark. A problem is selected by one of its parts, since those stay the same
/// while causes are found anew.
struct LogItem {
  enum class Kind : std::uint8_t { incident, bookmark };

  Kind kind = Kind::incident;
  std::size_t run = 0;  ///< Its number.
  std::size_t index = 0;

  friend bool operator==(const LogItem&, const LogItem&) = default;
};

struct Following {
  enum class Mode : std::uint8_t {
    opening,      ///< What the file already has is being read.
    live,         ///< The newest move is on show.
    at_fault,     ///< A later fault or bookmark takes its place.
    at_bookmark,  ///< Only a later bookmark takes its place.
    stopped       ///< The user has taken over.
  };

  explicit Following(FeedSetup setup) : feed(std::move(setup)) {}

  /// Null if that run is no longer kept.
  const RunFindings* run_of(const LogItem& item) const;
  /// The part that it is, or for a bookmark that of the fault before it.
  std::optional<std::size_t> part_of(const LogItem& item) const;
  /// Null if it has no fault, or until the cause of that has been found.
  const ListedProblem* problem_of(const LogItem& item) const;
  const ListedProblem* selected_problem() const { return selected ? problem_of(*selected) : nullptr; }
  /// The selected part, with the cause of its problem. There must be a selected problem.
  Problem selected_incident() const;
  /// That of a move of `shown`, from 0.
  const ListedProblem* problem_at(std::size_t move) const;
  /// Whether the scene is a part of the window as it is now, so that its moves have serials.
  bool shows_window() const { return shown_reading == feed.reading() && !shown.serials.empty(); }
  /// The one that is followed.
  const std::string& box() const { return feed.main_box().name(); }
  bool is_game_running() const { return Clock::now() - last_news < std::chrono::milliseconds(300); }

  Feed feed;
  FeedProblems problems;
  Mode mode = Mode::opening;
  std::optional<Mode> mode_after_reading;  ///< While the run is judged again.
  std::optional<LogItem> selected;
  /// What was clicked in the Problems tab, until an action goes there.
  std::variant<LogItem, std::string> wanted;

  Excerpt shown;
  Scene scene_shown;              ///< Before any edit of the user's.
  std::size_t shown_reading = 0;  ///< That of the run that it is from.
  std::size_t frame_shown = 1;
  bool is_whole_segment = false;

  // How far the feed has been looked through for something to show.
  std::size_t reading_seen = 0;
  std::uint64_t serials_seen = 0;
  std::uint64_t serials_checked =
      0;  // For a fault to stop on. It lags while that one's cause is being found.
  bool is_in_ignored_visit = false;
  std::size_t bookmarks_seen = 0;
  Clock::time_point last_news;
};

}  // namespace tilescope
