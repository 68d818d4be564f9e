// A filter of bump.lua that lets the player into a wall. The judge cannot see it, since it takes the filter's
// word for what a wall is.
#pragma once

#include "analysis/checks/watched.hpp"
#include "log/log_entry.hpp"

namespace tilescope {

/// Null unless the log says so of this move. A hill that is one-way may be meant, so it is a note.
std::shared_ptr<const Symptom> let_in_by_filter(const RecordedMove& move);

}  // namespace tilescope
