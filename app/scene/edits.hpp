// Changes to a scene that must keep its cross-references right.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

/// Does nothing if the name is empty or taken.
void rename_box(Scene& scene, std::size_t box, const std::string& name);
/// Expectations, states and `follow` go on naming the lane. It gets an id if they could take it for another.
void replace_lane(Scene& scene, std::size_t index, Lane lane);
void remove_lane(Scene& scene, std::size_t index);
/// Gives an id to each lane that its name would not tell from an earlier one.
void tell_lanes_apart(Scene& scene);
/// Drops expectations of boxes and frames that are gone, and returns how many.
std::size_t drop_stale_expectations(Scene& scene);

}  // namespace tilescope
