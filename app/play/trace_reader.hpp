// What a user's solver or log adds to a trace. It is read only for the frame on show, so a bad entry becomes
// a note and never changes the result.
#pragma once

#include "base/json.hpp"
#include "tilescope/trace.hpp"

namespace tilescope {

/// A number, or "nan", "inf" or "-inf", which JSON lacks.
double read_any_number(const Json& item);
void read_notes(const Json& notes, Trace& trace);
/// The cells that it asked about. From a script, the lines that ran stand among them.
void read_reads(const Json& reads, Trace& trace);

}  // namespace tilescope
