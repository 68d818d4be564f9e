// One bug shows in several ways, and should still be one problem.
#pragma once

#include "log/problems/finding.hpp"

namespace tilescope {

/// Whether it is a cause of a wrong place among whole tiles. One move alone often suggests the wrong one of
/// these.
bool is_look_alike(Cause cause);

/// Joins the findings that have one cause or one line of code. With `by_weight`, a finding that is only
/// likely is also folded into a larger one that often looks like it.
Findings folded(const LogSample& sample, Findings findings, bool by_weight);

/// Joins those that point to one line, and those that follow from another.
void fold_in_godot(Findings& findings);

}  // namespace tilescope
