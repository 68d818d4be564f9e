// Turning a scene, or one frame of it, into a regression case.
#pragma once

#include "play/player.hpp"

namespace tilescope {

enum class Expecting : std::uint8_t { these_results, one_lane, no_fault };

/// A box whose only frame is `step`, in a scene with scene_solids_of() its solids.
SceneBox box_for(std::string name, const Step& step);

/// A scene of frame `number` of `box`, cropped to the tiles that matter. `frames` has that frame for each
/// lane, or null; every lane starts where lane `chosen` did, with its own state.
Scene single_frame_scene(const Scene& scene, const SceneBox& box, std::size_t number,
                         const std::vector<const Frame*>& frames, std::size_t chosen);

/// Gives a scene new expectations, by playing it.
class ExpectationRecorder {
 public:
  /// `chosen` is the lane for Expecting::one_lane. Throws an Error if there would be too many.
  ExpectationRecorder(Scene scene, Expecting expecting, LaneId chosen, StepperFactory make_stepper);
  ExpectationRecorder(const ExpectationRecorder&) = delete;
  ExpectationRecorder& operator=(const ExpectationRecorder&) = delete;

  /// Goes on until the slice is over. Returns the scene once it is whole.
  std::optional<Scene> record(const TimeSlice& slice = {});

 private:
  Scene scene_;
  Expecting expecting_;
  StepperFactory make_stepper_;
  std::vector<Lane> lanes_;  // Those that are played.
  std::size_t lanes_done_ = 0;
  std::optional<FrameStream> stream_;
  std::vector<Expectation> expect_;
};

/// The cells that a traced step looked at or put the box on.
CellRange cells_reached(const Map& map, const Step& step, Vec2 result, const Trace& trace);

/// The least range that holds `cells` and all that the solver read.
inline CellRange with_visited(CellRange cells, const Trace& trace) {
  for (const Event& event : trace) {
    if (const auto* visited = std::get_if<event::Visited>(&event)) cells = hull(cells, visited->cells);
  }
  return cells;
}

}  // namespace tilescope
