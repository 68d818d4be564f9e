// Keeping the scene on the part of a game's log that matters: the newest move, a fault, or what was clicked.
#pragma once

#include "editor/tools/playback.hpp"

namespace tilescope {

/// Null if there is none.
const Lane* game_lane(const Scene& scene);
/// A scene with no moves yet. It has the level's lanes, or else the reference, beside the game's.
Scene scene_to_follow_in(const std::optional<Scene>& level, bool is_example);

// The rest need a scene that is following.

/// Shows what has been read since the last call. Call it once for each frame of the window.
void follow_feed(OpenScene& open, const Settings& settings);
void resume_following(OpenScene& open);
/// Goes to what was clicked in the Problems tab.
void show_wanted(OpenScene& open);
/// Those of the present run, or null unless a model has been fitted to it.
const LogCauses* causes_with_model(const Following& following);
/// Gives that model a lane beside the game's, or brings its lane up to date, and selects it.
void show_model(OpenScene& open);

// excerpts.cpp puts a part of the log in the scene's place. That drops the user's edits, but for those to
// lanes.

/// Whether the user has changed the scene in more than its lanes, and not saved it.
bool has_own_edits(const OpenScene& open);
/// The serial of the move on show, if the feed's window has it.
std::optional<std::uint64_t> serial_on_show(const OpenScene& open);
/// Whether a check of the game loop has found a fault on that frame, from 1. The scene must show the log.
bool has_check_fault(const OpenScene& open, std::size_t frame);
void stop_following(OpenScene& open);

/// The window must have it.
void show_move(OpenScene& open, std::uint64_t serial, Reach reach);
/// From the window if that still has it, and else from its clip. `serial` picks one of an incident's moves.
void show_item(OpenScene& open, const LogItem& item, Reach reach, std::optional<std::uint64_t> serial = {});
/// From the first or last frame of the scene, to the move beyond it. Returns whether there was one.
bool step_past_excerpt(OpenScene& open, Way way);
/// To where the nearest fault outside the scene begins. Returns whether there was one.
bool jump_past_excerpt(OpenScene& open, Way way);
/// Looks in the scene, and then in the rest of the window.
void seek_game_frame(OpenScene& open, std::int64_t frame);

}  // namespace tilescope
