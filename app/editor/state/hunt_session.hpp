// A hunt in one lane after another, and its reports.
#pragma once

#include <deque>

#include "editor/state/open_scene.hpp"
#include "editor/state/scripts.hpp"
#include "hunt/recheck.hpp"

namespace tilescope {

struct LaneReport {
  Lane lane;
  HuntReport report{};
  std::string error{};
  std::vector<Recheck> rechecks{};  ///< One for each problem, once the solver has changed.
  bool is_outdated = false;         ///< The solver has changed since it was hunted in.
};

/// What the user has set for the next hunt.
struct HuntSettings {
  HuntOptions options{.moves = 300000};
  bool follow_box = true;
  bool generated = false;
  std::optional<Vec2> tile{};  ///< Of generated tiles. Without it, they are as large as the scene's.
};

enum class HuntScope : std::uint8_t { selected_lane, every_lane };

/// Whether a hunt can ask this lane for moves.
bool can_hunt_in(const OpenScene& open, const Lane& lane);

/// The lanes that a hunt would be in.
std::vector<Lane> lanes_to_hunt(const OpenScene& open, HuntScope scope);
/// An edited script that one of those lanes is, or may `require`. Else an empty path.
Path unsaved_script_of(const std::vector<Lane>& lanes, const Scripts& scripts);

class HuntSession {
 public:
  /// Throws an Error for bad settings, or if no such lane may run.
  HuntSession(const OpenScene& open, const HuntSettings& settings, HuntScope scope);

  /// Goes on to the next lane when one has ended. Call it for each frame of the window.
  void poll();
  /// Ends the search, goes on to find the causes of its faults, and lists the lanes that were not reached. A
  /// second call ends the finding of causes too.
  void stop();
  bool is_stopped() const { return stopped_; }

  /// Tries a lane's problems again if its solver's files have changed. Returns whether any has.
  bool watch_solvers();

  bool is_rechecking() const { return !rechecks_.empty(); }
  bool is_running() const { return !waiting_.empty(); }
  // These four are for the lane that is being hunted in.
  std::string lane_title() const { return title_of(waiting_.front()); }
  double progress() const { return hunt_ ? hunt_->progress() : 0; }
  std::uint64_t faults_so_far() const { return hunt_ ? hunt_->faults_so_far() : 0; }
  Clock::time_point started() const { return started_; }

  const HuntOptions& options() const { return options_; }
  HuntScope scope() const { return scope_; }
  /// Whether the problems' occurrences are in their places on this map.
  bool is_about(const Map& map) const;
  /// "your map".
  const std::string& place() const { return place_; }
  const std::vector<LaneReport>& reports() const { return reports_; }

  using Ignored = std::set<std::pair<LaneId, Cause>>;
  Ignored ignored;

 private:
  std::optional<LaneReport> poll_lane(const Lane& lane);

  Scheduler& scheduler_;
  StepperFactory make_stepper_;
  HuntOptions options_;
  HuntScope scope_;
  Terrain level_;
  std::string place_;
  std::deque<Lane> waiting_;  // The first is being hunted in.
  std::optional<Hunt> hunt_;
  Clock::time_point started_;
  bool stopped_ = false;
  std::vector<LaneReport> reports_;
  std::map<LaneId, std::vector<FileStamp>> solver_stamps_;
  std::map<std::size_t, std::unique_ptr<Job<std::vector<Recheck>>>> rechecks_;  // By report.
};

}  // namespace tilescope
