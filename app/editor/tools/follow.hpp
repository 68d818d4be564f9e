// Keeping the scene on the part of a game's log that matters: the newest move, a fault, or what was clicked.
#pragma once

#include "editor/tools/playback.hpp"

namespace tilescope {

/// A scene with no moves yet. It has the level's lanes, or else the reference, beside the game's.
Scene scene_to_follow_in(const std::optional<Scene>& level, bool is_example);

// The rest need a scene that is following. Showing another part of the log drops the user's edits to the
// scene, except those to its lanes.

/// Shows what has been read since the last call. Call it once for each frame of the window.
void follow_feed(OpenScene& open, const Settings& settings);
/// Whether the user has changed the scene in more than its lanes, and not saved it.
bool has_own_edits(const OpenScene& open);
void resume_following(OpenScene& open);
void stop_following(OpenScene& open);
/// Goes to what was clicked in the Game tab.
void show_wanted(OpenScene& open);
/// From the first or last frame of the scene, to the move beyond it. Returns whether there was one.
bool step_past_excerpt(OpenScene& open, Way way);
/// The serial of the move on show, if the feed's window has it.
std::optional<std::uint64_t> serial_on_show(const OpenScene& open);

}  // namespace tilescope
