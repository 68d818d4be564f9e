// A case that fails for as long as the user's level has one flaw.
#pragma once

#include "lint/flaw.hpp"

namespace tilescope {

/// It shows the flaw's first place. `source` is the level that the report is about.
Scene case_of_flaw(const Flaw& flaw, const LintReport& report, const Source& source);
/// Lints the case's level as it is now. Returns the flaw in words, or nothing if it is gone. Throws an Error
/// if that cannot be told.
std::string flaw_that_remains(const Scene& flaw_case);

}  // namespace tilescope
