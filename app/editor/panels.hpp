// The parts of the window. Each draws into the present ImGui window.
#pragma once

#include "editor/actions.hpp"

namespace tilescope {

/// Lays out all the others.
void draw_window(Editor& editor, const Actions& actions);

void draw_menu_bar(Editor& editor, const Actions& actions);
void draw_overlay_items(Editor& editor);
void draw_toolbar(Editor& editor, const Actions& actions);
void draw_boxes_panel(Editor& editor, const Actions& actions);
void draw_lanes_panel(Editor& editor, const Actions& actions);
void draw_map_panel(Editor& editor, const Actions& actions);
void draw_hunt_panel(Editor& editor);
void draw_banners(Editor& editor);
void draw_canvases(Editor& editor);
void draw_why_panel(Editor& editor, const Actions& actions);
void draw_log_panel(Editor& editor);
void draw_legend(Editor& editor);
void draw_timeline(Editor& editor, const Actions& actions);
void draw_status_bar(Editor& editor);

}  // namespace tilescope
