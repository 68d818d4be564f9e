// Moving through frames: stepping, replaying, and driving a box with the keys.
#pragma once

#include "editor/state/open_scene.hpp"
#include "editor/state/settings.hpp"

namespace tilescope {

enum class Way : std::uint8_t { forward, back };

void toggle_replay(OpenScene& open);
/// `snap` places the box that it adds if none can be driven.
void toggle_driving(OpenScene& open, Snap snap);
/// Plays the frames that fall due in `seconds`, at 60 a second.
void advance_playback(OpenScene& open, const Settings& settings, double seconds);
void step_frame(OpenScene& open, Way way);
/// A script's lines are steps too, if they are on show.
void step_decision(OpenScene& open, Way way, ScriptLines lines);
/// In place of any size that it wanted from that same frame.
void want_size(SceneBox& box, const WantedSize& wanted);
/// Numbers that suit the map's tiles.
Controls controls_for(const Scene& scene);

// jumps.cpp
enum class MarkKind : std::uint8_t { fault, disagreement };

/// Goes to where the next stretch of faults, or of disagreement, begins in the selected lane. Among built-in
/// lanes alone, the others' turn comes when it has no more.
void jump_to_mark(OpenScene& open, Way way, MarkKind kind);
/// Goes to the selected lane's largest fault, and from there to the largest of each lesser stretch in turn.
void jump_to_worst(OpenScene& open);
/// Looks at the frames that have been played since the last call.
void pause_if_asked(OpenScene& open, const Settings& settings);

}  // namespace tilescope
