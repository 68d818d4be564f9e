// A solver's `blocked` and `grounded` as JSON, in replies, logs and expectations alike.
#pragma once

#include "base/json.hpp"
#include "base/json_writer.hpp"
#include "tilescope/audit.hpp"

namespace tilescope {

/// From a bit mask, ["bottom"] or {"bottom": true}. Throws an Error for anything else.
Sides read_sides(const Json& given);
/// From a boolean or a number. Nothing for anything else.
std::optional<bool> read_truth(const Json& given);
/// The keys of a log's line that are a report. A game may use those names for something else, which is then
/// left unread.
Report read_logged_report(const Json& entry);
JsonMembers report_members(const Report& report);

}  // namespace tilescope
