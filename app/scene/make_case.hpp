// Turning a scene, or one frame of it, into a regression case.
#pragma once

#include "scene/player.hpp"

namespace tilescope {

enum class Expecting : std::uint8_t { these_results, one_lane, no_fault };

/// A scene of frame `number` of `box`, cropped to the tiles that matter. `frames` has that frame for each
/// lane, or null; every lane starts where lane `chosen` did, with its own state.
Scene single_frame_scene(const Scene& scene, const SceneBox& box, std::size_t number,
                         const std::vector<const Frame*>& frames, std::size_t chosen);

/// The scene with new expectations. `chosen` is the lane for Expecting::one_lane.
Scene with_expectations(Scene scene, Expecting expecting, std::size_t chosen,
                        const StepperFactory& make_stepper, const std::stop_token& stop = {});

/// The cells that a traced step looked at or put the box on.
CellRange cells_reached(const Map& map, const Step& step, Vec2 result, const Trace& trace);

}  // namespace tilescope
