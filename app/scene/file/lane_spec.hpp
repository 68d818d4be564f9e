// Lanes to and from the specs that files and the command line have, such as "axis:order=yx" or "lua:a.lua".
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

/// Throws an Error for an unknown solver or a bad option.
Lane parse_lane(LaneSpelling spelling);
/// `folder` is what a path or a command in `spec` is relative to.
Lane parse_lane(std::string spec, const Path& folder = {});

/// As it was written, unless it has been changed since.
LaneSpelling spelling_of(const Lane& lane);
/// The same, as a scene in `folder` must write it.
LaneSpelling spelling_in(const Path& folder, const Lane& lane);
/// One text for a spelling. A built-in solver's options are part of it.
std::string spec_text(const Lane& lane, const LaneSpelling& spelling);
/// What output calls the lane: its name, or else its spec.
std::string name_of(const Lane& lane);
/// The spec with full paths, so that the user can see what would run.
std::string full_spec_of(const Lane& lane);

/// Whether `spec`, with paths relative to `folder`, is this lane's solver. A user's solver has no options in
/// its spec, so those do not count.
bool has_spec(const Lane& lane, const std::string& spec, const Path& folder);
/// What a file means by `name`: the lane of that name, or else the lanes with that spec.
LaneRef lane_ref_from(const std::vector<Lane>& lanes, const std::string& name, const Path& folder);
/// Whether an expectation or a state of `scene` is meant for `lane`, which need not be one of the scene's.
bool refers_to(const Scene& scene, const LaneRef& reference, const Lane& lane);

}  // namespace tilescope
