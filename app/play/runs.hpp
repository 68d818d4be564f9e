// All lanes' frames, kept up to date with a changing scene in the background.
#pragma once

#include "base/latest_request.hpp"
#include "play/lane_engine.hpp"

namespace tilescope {

/// What the timeline shows of one frame in one lane.
struct FrameMark {
  Verdict verdict = Verdict::ok;
  bool disagrees = false;     ///< The lane stands apart from the others.
  std::uint8_t severity = 0;  ///< Of a fault: from 0 for a hair's breadth to 255 for a tile or more.
};

using LaneTask = LatestRequestTask<RunRequest, LaneRun>;

struct LiveLane {
  Lane lane;
  std::optional<Lane> leader;
  double tolerance = 0;
  std::unique_ptr<LaneTask> task{};
  std::shared_ptr<const LaneRun> run = std::make_shared<LaneRun>();
  std::shared_ptr<const LaneRun> taken{};  ///< The task's last. `run` has less, once that is stale.
  Clock::time_point waiting_since{};       ///< For the task's next result.
  Track track{};                           ///< The frames of the box on show.
  std::vector<FrameMark> marks{};          ///< One for each of those.
};

class Runs {
 public:
  /// `on_result` is called, from any thread, when there is something for take_results().
  Runs(Scheduler& scheduler, StepperFactory make_stepper, std::function<void()> on_result)
      : scheduler_(scheduler), make_stepper_(std::move(make_stepper)), on_result_(std::move(on_result)) {}

  /// If the request is a new one, it waits a few milliseconds, so that a drag shows its own results.
  void request(const RunRequest& request);
  /// A lane that is slow to answer keeps its last result for a moment, and then only what is still true of
  /// it.
  void take_results();
  /// Starts afresh the lanes that run or follow this solver, and forgets their results.
  void restart(const SolverSource& source);

  /// In the scene's order.
  const std::vector<LiveLane>& lanes() const { return lanes_; }
  /// Null if there is no such lane, or it has not got there.
  const Frame* frame(std::size_t lane, std::size_t box, std::size_t number) const;
  /// That frame in each lane.
  std::vector<const Frame*> frames(std::size_t box, std::size_t number) const;
  std::vector<bool> disagreeing(const std::vector<const Frame*>& frames) const;
  bool is_idle() const;

 private:
  void start_task(LiveLane& live);
  void match_lanes(const Scene& scene);
  void update_marks();

  Scheduler& scheduler_;
  StepperFactory make_stepper_;
  std::function<void()> on_result_;
  RunRequest request_;
  std::vector<LiveLane> lanes_;
};

}  // namespace tilescope
