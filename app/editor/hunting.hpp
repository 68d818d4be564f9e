// Running a hunt in every lane, and visiting what it finds.
#pragma once

#include "editor/editor.hpp"

namespace tilescope {

/// Throws an Error for bad options.
void start_hunt(Editor& editor);
void open_finding(Editor& editor, Scene scene);
/// Goes back to the scene that was open before the first finding.
void leave_finding(Editor& editor);

}  // namespace tilescope
