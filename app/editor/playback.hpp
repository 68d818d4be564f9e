// Moving through frames: stepping, replaying, and driving a box with the keys.
#pragma once

#include "editor/editor.hpp"

namespace tilescope {

void toggle_replay(Editor& editor);
void toggle_driving(Editor& editor);
/// Plays the frames that fall due in `seconds`, at 60 a second.
void advance_playback(Editor& editor, double seconds);
void step_decision(Editor& editor, bool forward);
/// Goes to where the next stretch of faults, or of disagreement, begins.
void jump_to_mark(Editor& editor, bool forward, bool disagreement);
/// Numbers that suit the map's tiles.
Controls controls_for(const Map& map);

}  // namespace tilescope
