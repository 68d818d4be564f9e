// Changes to a scene that must keep its cross-references right.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

/// Does nothing if the name is empty or taken.
void rename_box(Scene& scene, std::size_t box, const std::string& name);
/// Puts the lane last, with an id of its own, and returns that id. It shares the expectations and states of
/// an unnamed lane with the same solver, as it would in a file.
LaneId add_lane(Scene& scene, Lane lane);
/// In place of the lane with its id. With another solver or name, it takes its expectations and states along.
void replace_lane(Scene& scene, const Lane& changed);
/// Its expectations and states go with it, and nothing follows it any more.
void remove_lane(Scene& scene, LaneId id);
/// Drops expectations of boxes and frames that are gone, and returns how many.
std::size_t drop_stale_expectations(Scene& scene);

}  // namespace tilescope
