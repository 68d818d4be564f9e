// What the layouts put in their places: layout.cpp for a desktop, and small_layouts.cpp for phones and blogs.
#pragma once

#include "editor/panels/panels.hpp"
#include "editor/shell/editor.hpp"

namespace tilescope {

/// Whether anything could find a problem in the user's scene.
bool has_problems_tab(const Editor& editor);
void draw_problems_tab(Editor& editor, const ProblemList& problems, bool is_wanted);
/// Boxes, Lanes, Map and Hunt.
void draw_scene_tabs(Editor& editor, std::optional<LeftTab> wanted);
/// Whether there is a script or a game's line to show, and the user has not hidden those.
bool has_source(const Editor& editor);
void draw_source(Editor& editor);
/// Source, if `with_source`, and then Why and Log.
void draw_reading_tabs(Editor& editor, bool with_source);
/// With their banners, and any keys for driving.
void draw_lanes(Editor& editor, const ProblemList& problems, Note note);
/// What is going on in the background, for the status bar.
std::string work_in_progress(const Editor& editor);

/// Returns the problems of this frame.
ProblemList begin_panels(Editor& editor);
/// Does what was clicked. It comes last, since that may close the scene that the panels were drawing.
void end_panels(Editor& editor);

void draw_narrow(Editor& editor, Box area);
void draw_embedded(Editor& editor, Box area);

}  // namespace tilescope
