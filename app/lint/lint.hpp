// Checking a level with no game running.
#pragma once

#include "lint/flaw.hpp"

namespace tilescope {

/// Throws Stopped if `stop` is requested. Only one thread may lint one subject's origins at a time.
LintReport lint(const LintSubject& subject, const std::stop_token& stop = {});
/// The cause of each check, in the order in which they run.
std::vector<Cause> lint_causes();

}  // namespace tilescope
