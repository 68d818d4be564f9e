// Changes to a scene that must keep its cross-references right.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

/// Does nothing if the name is empty or taken.
void rename_box(Scene& scene, std::size_t box, const std::string& name);
/// Puts the lane last, with an id of its own, and returns that id.
LaneId add_lane(Scene& scene, Lane lane);
/// Its expectations and states go with it, and nothing follows it any more.
void remove_lane(Scene& scene, LaneId id);
/// Drops expectations of boxes and frames that are gone, and returns how many.
std::size_t drop_stale_expectations(Scene& scene);

}  // namespace tilescope
