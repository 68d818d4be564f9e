// Playing one lane in the background. Only the boxes that an edit touched are played again.
#pragma once

#include "editor/track.hpp"
#include "editor/worker.hpp"

namespace tilescope {

struct RunRequest {
  std::shared_ptr<const Scene> scene;
  std::size_t box = 0;
  std::size_t frame = 1;  ///< The one on show, which is played first and is the only one traced.

  friend bool operator==(const RunRequest&, const RunRequest&) = default;
};

struct LaneRun {
  RunRequest request;
  std::shared_ptr<const std::vector<Track>> tracks;  ///< By box.
  std::shared_ptr<const Trace> trace;
  std::string error;
  SharedText why_given_up{};

  /// Null if it is not played yet. A box whose run has ended stays at its last frame.
  const Frame* frame(std::size_t box, std::size_t number) const;
};

using LaneRunner = Worker<RunRequest, LaneRun>;

/// A box with no frame gets one with no move, so that it can be dragged into a wall.
inline std::size_t frames_shown(const SceneBox& box) {
  return std::max<std::size_t>(frame_count(box), 1);
}

/// The editor holds every frame that it plays, so all lanes together get the limit for one scene. Each box
/// is played up to the frame that this returns.
std::size_t frames_that_fit(const Scene& scene);

LaneRunner::Work lane_work(const Lane& lane, const StepperFactory& make_stepper);

}  // namespace tilescope
