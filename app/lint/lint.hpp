// Checking a level with no game running.
#pragma once

#include "lint/flaw.hpp"

namespace tilescope {

/// Throws Stopped if `stop` is requested. Only one thread may lint one subject's origins at a time.
LintReport lint(const LintSubject& subject, const std::stop_token& stop = {});
/// Why a flaw of that cause may be in the level though the report has none, to follow "since". Else empty.
std::string why_not_ruled_out(const LintReport& report, Cause cause);
/// The cause of each check, in the order in which they run.
std::vector<Cause> lint_causes();

}  // namespace tilescope
