// Keeping the scene on the part of a game's log that matters: the newest move, a fault, or what was clicked.
#pragma once

#include "editor/tools/excerpts.hpp"

namespace tilescope {

/// A scene with no moves yet. It has the level's lanes, or else the reference, beside the game's.
Scene scene_to_follow_in(const std::optional<Scene>& level, bool is_example);

// The rest need a scene that is following.

/// Shows what has been read since the last call. Call it once for each frame of the window.
void follow_feed(OpenScene& open, const Settings& settings);
void resume_following(OpenScene& open);
/// Goes to what was clicked in the Game tab.
void show_wanted(OpenScene& open);

}  // namespace tilescope
