// Keeping an open scene in step with the level that it came from, and with its other files.
#pragma once

#include "editor/state/open_scene.hpp"

namespace tilescope {

/// Puts a new import in place of the map, and keeps the boxes and lanes.
void replace_level(OpenScene& open, const Scene& imported);
/// Throws an Error if the level cannot be read.
void reload_source(OpenScene& open);
/// Reads the scene's source in the background, for its art and to see whether it has changed.
void start_source_scan(OpenScene& open);
/// Takes in that scan if it has ended.
void finish_source_scan(OpenScene& open);
/// Reloads the level if that loses nothing, and else offers to.
void take_changed_source(OpenScene& open);
/// Notices changes to the scene's file, its source and its solvers. Returns whether there was one.
bool watch_files(OpenScene& open);

}  // namespace tilescope
