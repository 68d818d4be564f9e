// Where the menus and panels are in the window, and what each is given.
#pragma once

#include "editor/shell/editor.hpp"

namespace tilescope {

void draw_window(Editor& editor);
void draw_menu_bar(Editor& editor);

}  // namespace tilescope
