// The user's own solver or game leads: its lane comes first, with `swept` beside it as the reference.
#pragma once

#include "editor/state/open_scene.hpp"

namespace tilescope {

/// The first lane that is not built in.
std::optional<std::size_t> leading_lane(const Scene& scene);
/// Puts that lane first and the reference second, and starts both from it on every frame. The lanes of an
/// example, or the default ones, make way, unless a saved scene expects something of them.
void lead_with_own_lane(Scene& scene, bool is_example);
/// Adds a lane that the user has chosen, and so allows it to run. Code that has a lane is not added twice.
/// The first of the user's own takes the lead.
void add_chosen_lane(OpenScene& open, const Lane& lane);
/// Whether the map has slopes, and no lane's solver knows them, so that all are unjudged near them.
bool lacks_slope_lane(const OpenScene& open);
/// Adds `swept`, `sat` and `foot`, which know slopes. Other lanes make way as they do for the user's own.
void add_slope_lanes(OpenScene& open);
/// Adds the textbook solvers that can play the map, for a comparison.
void add_classic_lanes(OpenScene& open);
/// Takes out the lanes that a case about `kept` does not need. The reference stays, and so does a lane that
/// the others start from.
void keep_only_lanes(Scene& scene, const std::vector<LaneId>& kept);

}  // namespace tilescope
