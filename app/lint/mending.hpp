// Whether a flaw that lint no longer finds has really been mended.
#pragma once

#include "lint/flaw.hpp"

namespace tilescope {

/// Why a flaw of that cause may be in the level though the report has none, to follow "since". Else empty.
std::string why_not_ruled_out(const LintReport& report, Cause cause);
/// Those of the report's flaws that the same tile or node is to blame for.
std::set<Cause> causes_of(const LintReport& report, const Origin& culprit);
/// What is wrong with the culprit now in place of that flaw, or nothing. It had the causes `besides` already.
std::string trouble_instead(const LintReport& report, Cause cause, const Origin& culprit,
                            const std::set<Cause>& besides);

}  // namespace tilescope
