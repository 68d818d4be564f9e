// Judging a log's moves as they come, with the habits that it declares or shows.
#pragma once

#include <deque>

#include "analysis/checks/check.hpp"
#include "analysis/problem.hpp"
#include "lint/stops.hpp"
#include "log/flaw_watch.hpp"
#include "log/godot/nodes.hpp"
#include "log/map_differences.hpp"
#include "play/coverage.hpp"
#include "play/verdict_counts.hpp"

namespace tilescope {

/// What holds for a segment of a log: until its level, a cell or its habits change.
struct LogSegment {
  std::uint64_t number = 0;  ///< No two of a run have the same.
  std::string level;
  MapRef map;
  SceneSolids solids{};  ///< None of them moves. A level's movers are among each move's own.
  GivenHabits habits{};
  std::optional<double> tolerance{};
  std::shared_ptr<const MapDifferences> differences{};  ///< From the level file, as the map was loaded.
  bool begins_with_set = false;  ///< It has the last segment's map, with cells changed.
  Engine engine = Engine::own_code;
  PlayedLevelRef played{};

  const Origins* origins() const { return played ? played->origins.get() : nullptr; }
};

using LogSegmentRef = std::shared_ptr<const LogSegment>;

/// It is in its map's coordinates.
struct JudgedMove : RecordedMove {
  LogSegmentRef segment{};
  std::uint64_t serial = 0;  ///< Its place among the moves of the run, from 0.
  Frame frame{};
  GivenHabits habits{};  ///< All those that it was judged with.
  JudgeSettings settings{};
  bool is_cut_short = false;   ///< It is unjudged, since missing digits would account for its fault.
  bool stays_in_wall = false;  ///< It only goes on with the fault of its box's last move.
  /// Null unless the judge or a check has found a fault. A check leaves the frame's own verdict as it is.
  std::shared_ptr<const Symptom> symptom{};

  std::int64_t game_frame() const { return logged.game_frame.value_or(0); }
};

struct LogJudgeSetup {
  GivenHabits habits{};  ///< These come before the log's own, and those before any that are measured.
  bool measures = true;
  std::optional<double> tolerance{};
  std::function<void(const JudgedMove&)> on_judged{};
  /// In its place among the moves.
  std::function<void(const Bookmark&)> on_mark{};
  /// Gets LogJudge::measured() whenever that has changed.
  std::function<void(const GivenHabits&)> on_measured{};
  bool watches_notes = false;  ///< Running into what lint only notes is a symptom too.
};

/// A log cannot be asked again, so its first moves wait until there are enough to tell its habits from. After
/// that, or once a running game is caught up with, moves wait only behind a fault that may prove a habit.
class LogJudge {
 public:
  explicit LogJudge(LogJudgeSetup setup) : setup_(std::move(setup)) {}

  /// The move is in its map's coordinates, and has a `game_frame`.
  void add(const LogSegmentRef& segment, RecordedMove move);
  void add(const Bookmark& mark);
  /// Judges every move that waits, by what has been seen so far.
  void flush();
  /// For when a running game has written nothing more: judges them up to a fault that may prove a habit.
  void catch_up();
  std::size_t moves_waiting() const { return waiting_.size(); }

  /// The habits that measuring has added to those given, as of the last move judged.
  const GivenHabits& measured() const { return in_force_.measured; }
  const VerdictCounts& counts() const { return counts_; }
  const Coverage& coverage() const { return coverage_; }
  /// How many moves are unjudged, for each reason.
  const std::map<std::string, std::uint64_t>& doubts() const { return doubts_; }

 private:
  struct BoxPast {
    std::uint64_t segment = 0;
    History history{};
    FrameWindow window{};
    NodeMemory nodes{};
    std::optional<Box> embedded_at{};
    std::uint64_t logged_segment = 0;  // Of its last move, which may have been judged in the one before.
  };

  struct WaitingMove {
    LogSegmentRef segment;
    RecordedMove move;
    std::uint64_t motions_before = 0;
  };

  /// What the moves of one segment are judged with.
  struct InForce {
    std::optional<std::uint64_t> segment{};
    GivenHabits measured{};
    GivenHabits habits{};
    JudgeSettings settings{};
  };

  enum class Waiting : std::uint8_t { allowed, over };

  InForce in_force_with(const LogSegment& segment, const GivenHabits& shown) const;
  void update_profile();
  void enter(const LogSegment& segment);
  LogSegmentRef segment_to_judge_in(const LogSegmentRef& segment, const RecordedMove& move);
  bool may_prove_habit(const LogSegment& segment, const LoggedMove& logged, History history) const;
  void count_doubt(const JudgedMove& move);
  std::shared_ptr<const Symptom> symptom_of(const JudgedMove& move, FrameWindow& window);
  /// Returns false, and leaves `recorded` as it is, if the move has to wait.
  bool judge(const LogSegmentRef& logged_in, RecordedMove& recorded, Waiting waiting);
  void judge_waiting(Waiting waiting);

  LogJudgeSetup setup_;
  LogProfiler profiler_;
  LogProfile profile_;
  std::size_t profile_revision_ = 0;
  InForce in_force_;
  bool has_begun_ = false;
  std::uint64_t motions_ = 0;  // Moves so far that took a box somewhere.
  std::deque<WaitingMove> waiting_;
  std::multimap<std::uint64_t, Bookmark> waiting_marks_;  // By the count of moves before each.
  std::size_t waiting_bytes_ = 0;
  std::map<std::string, BoxPast> pasts_;
  LogSegmentRef latest_;
  LogSegmentRef before_set_;  // The one before that, if only changed cells part them.
  FlawWatch flaws_{setup_.watches_notes};
  VerdictCounts counts_;
  Coverage coverage_;
  std::map<std::string, std::uint64_t> doubts_;
};

/// Its segment, with the habits and the tolerance that it was judged with.
LogSegment segment_as_judged(const JudgedMove& move);
/// What stopped or pushed the box, if anything.
std::optional<Stoppage> stop_of(const JudgedMove& move);
/// About what it takes of memory.
std::size_t bytes_of(const Map& map);
std::size_t bytes_of(const LoggedMove& logged);
/// "6,000 moves judged: 5,876 ok, 124 snagged", and then a line for each reason that some are unjudged.
std::vector<std::string> summary_lines(const LogJudge& judge, std::size_t lines_skipped);

}  // namespace tilescope
