// What can be done with a problem, whatever has found it.
#pragma once

#include "editor/shell/editor.hpp"

namespace tilescope {

ProblemList list_problems(const Editor& editor);
/// Nothing if no card is open, or it is a log's.
std::optional<ProblemEntry> chosen_entry(const Editor& editor);
/// Opens its card, and shows that place on top of the user's scene.
void open_place(Editor& editor, const PlaceRef& wanted);
/// Checks the open level and its project again if they have changed.
void update_level_checks(Editor& editor);

// These are for the problem whose card is open.
bool can_ignore(const Editor& editor);
/// Writes it to its baseline, or takes it out if it is ignored. A hunt only folds it away.
void toggle_ignoring(Editor& editor);
bool can_save_test(const Editor& editor);
/// As a replay if it is of a game that can be run, and else as a case.
void save_test(Editor& editor);

/// That of the log, or else of the level.
const BaselineFile& baseline_of(const Editor& editor);

}  // namespace tilescope
