// All lanes' frames and fault maps, kept up to date with the scene.
#pragma once

#include "editor/lane_runner.hpp"
#include "render/grid_painter.hpp"

namespace tilescope {

/// For the timeline: a Verdict's number, and this bit if the lane stands apart from the others.
inline constexpr std::uint8_t mark_disagrees = 8;

inline Verdict marked_verdict(std::uint8_t mark) {
  return static_cast<Verdict>(mark % mark_disagrees);
}

using FaultScanner = Worker<FaultMapRequest, FaultMap>;

struct LiveLane {
  Lane lane;
  std::optional<Lane> leader;
  double tolerance = 0;
  std::unique_ptr<LaneRunner> runner{};
  std::shared_ptr<const LaneRun> run = std::make_shared<LaneRun>();
  std::vector<std::uint8_t> marks{};  ///< Of the selected box, by frame from 0.
  Track marked{};                     ///< The frames that `marks` were made from.

  std::unique_ptr<FaultScanner> scanner{};
  std::optional<FaultMapRequest> scanning{};
  std::shared_ptr<const FaultMap> faults{};
  std::unique_ptr<Texture> fault_samples = std::make_unique<Texture>();
};

class Runs {
 public:
  Runs(StepperFactory make_stepper, Wake wake)
      : make_stepper_(std::move(make_stepper)), wake_(std::move(wake)) {}

  /// Asks for what has changed, and waits a few milliseconds so that a drag shows its own results.
  void update(const RunRequest& request);
  /// With nothing, the lane's fault map is switched off.
  void scan(std::size_t lane, const std::optional<FaultMapRequest>& request);
  /// Starts the lanes that run this solver afresh, because its code has changed.
  void reload(const Lane& lane);

  const std::vector<LiveLane>& lanes() const { return lanes_; }
  /// Null for a lane that has not got there.
  std::vector<const Frame*> frames(std::size_t box, std::size_t number) const;
  std::vector<bool> disagreeing(const std::vector<const Frame*>& frames) const;
  bool is_idle() const;

 private:
  void match_lanes(const Scene& scene);
  void update_marks();

  StepperFactory make_stepper_;
  Wake wake_;
  RunRequest request_;
  std::vector<LiveLane> lanes_;
};

}  // namespace tilescope
