// Getting back work that was not saved when the editor last stopped.
#pragma once

#include "editor/shell/editor.hpp"

namespace tilescope {

/// Asks about each copy that autosave has left. If one is `resumed`, that is opened without a question.
void offer_unsaved_work(Editor& editor, const Path& resumed);

}  // namespace tilescope
