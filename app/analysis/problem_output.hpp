// A problem as text and as JSON, whichever command found it.
#pragma once

#include "analysis/problem.hpp"
#include "base/json_writer.hpp"

namespace tilescope {

/// "about 1,920 moves and 2 drills", "141 frames at 23 places", or "12 frames from 7 to 90, in 3 visits".
std::string count_words(const Problem& problem);
/// " (note)", " (likely)" or nothing, to follow the cause.
std::string_view qualifier_of(const Problem& problem);
/// The tile, layer or node to change, and its property.
JsonObject where_json(const Advice& advice);
/// "The player stops up to 5 px short of walls and floors."
std::string summary_of(const Problem& problem);
/// What to change, as a sentence in the terms of the user's engine.
std::string fix_of(const Problem& problem);
/// "Likely at game.py:223, dx = 0." It is empty if no line is known.
std::string line_sentence(const Problem& problem);

/// A heading, and then indented lines. `whose` names the solver or file. It and `note` may be empty.
std::string problem_text(const Problem& problem, std::string_view whose = {}, std::string_view note = {});

/// Adds `cause`, `why`, `axis`, `tiles`, `gap` and `lost`.
void add_diagnosis(JsonObject& object, const Diagnosis& diagnosis);
/// Adds those, and the keys that every problem has. `verdict` and `by` are null for one with no frame.
void add_problem(JsonObject& object, const Problem& problem);

}  // namespace tilescope
