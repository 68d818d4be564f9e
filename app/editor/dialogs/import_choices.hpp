// The left half of the import dialog: the level, its layers and their values.
#pragma once

#include "editor/dialogs/import_state.hpp"

namespace tilescope {

void draw_import_choices(ImportState& state, const Look& look);

}  // namespace tilescope
