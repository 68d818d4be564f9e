// A hunt in one lane after another, and its reports.
#pragma once

#include <deque>

#include "editor/state/open_scene.hpp"
#include "hunt/hunt.hpp"

namespace tilescope {

struct LaneReport {
  Lane lane;
  HuntReport report{};
  std::string error{};
};

/// What the user has set for the next hunt.
struct HuntSettings {
  HuntOptions options{.moves = 300000};
  bool follow_box = true;
  bool generated = false;
};

class HuntSession {
 public:
  /// Hunts in every lane that may run. Throws an Error for bad settings.
  HuntSession(const OpenScene& open, const HuntSettings& settings);

  /// Goes on to the next lane when one has ended. Call it for each frame of the window.
  void poll();
  /// Keeps what has been found, and lists the lanes that were not reached.
  void stop();

  bool is_running() const { return !waiting_.empty(); }
  // These three are for the lane that is being hunted in.
  std::string lane_title() const { return title_of(waiting_.front()); }
  double progress() const { return hunt_ ? hunt_->progress() : 0; }
  Clock::time_point started() const { return started_; }

  const HuntOptions& options() const { return options_; }
  /// "your map".
  const std::string& place() const { return place_; }
  const std::vector<LaneReport>& reports() const { return reports_; }

 private:
  std::optional<LaneReport> poll_lane(const Lane& lane);

  Scheduler& scheduler_;
  StepperFactory make_stepper_;
  HuntOptions options_;
  MapRef map_;
  std::string place_;
  std::deque<Lane> waiting_;  // The first is being hunted in.
  std::optional<Hunt> hunt_;
  Clock::time_point started_;
  bool stopped_ = false;
  std::vector<LaneReport> reports_;
};

}  // namespace tilescope
