// Playing a scene's frames. Frames are derived from the scene and never edited.
#pragma once

#include "scene/drive.hpp"
#include "scene/stepper.hpp"

namespace tilescope {

struct Frame {
  Query query;
  StepResult result;
  Judgement judgement;
  SharedText message{};

  Box start() const { return query.step.box; }
  Box target() const { return {start().at + result.tried.value_or(query.step.move), start().size}; }
  Box end() const { return {is_finite(result.at) ? result.at : start().at, start().size}; }
  /// Why it is invalid, or empty.
  std::string failure() const;
};

/// A logged frame as the game's own result, judged.
Frame recorded_frame(const Map& map, const LoggedMove& logged, double tolerance);
/// Whether two lanes' results are farther apart than `tolerance` on an axis.
inline bool differ(Vec2 a, Vec2 b, double tolerance) {
  return !(longest(a - b) <= tolerance);
}

/// A lane that is ready to play, and the one that it follows, if any.
class LanePlayer {
 public:
  /// Where one box has got to.
  struct Progress {
    std::size_t frames_done = 0;
    Query own;
    Query leader;
    Motion motion;
  };

  LanePlayer(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper);

  /// A recording has frames only for a logged box.
  bool plays(const SceneBox& box) const { return own_.stepper || std::holds_alternative<Logged>(box.drive); }
  Progress start(const SceneBox& box) const;
  Frame advance(const MapRef& map, const SceneBox& box, Progress& progress, Trace* trace = nullptr,
                const std::stop_token& stop = {});
  /// Runs a frame again for its decisions.
  Trace trace_of(const MapRef& map, const Frame& frame, const std::stop_token& stop = {}) const;
  SharedText why_given_up() const { return own_.stepper ? own_.stepper->why_given_up() : nullptr; }
  double tolerance(const Map& map) const { return fixed_tolerance_.value_or(default_tolerance(map)); }

 private:
  struct Seat {
    Lane lane;
    std::unique_ptr<Stepper> stepper;  // Null for a recording.
  };

  Seat own_;
  std::optional<Seat> leader_;
  std::optional<double> fixed_tolerance_;
};

/// Plays every frame of every box, in order. `visit` gets the box, the frame's number from 1, the frame, and
/// its trace if `tracing`.
void play_lane(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper, bool tracing,
               const std::function<void(const SceneBox&, std::size_t, const Frame&, const Trace&)>& visit,
               const std::stop_token& stop = {});

}  // namespace tilescope
