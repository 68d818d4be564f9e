// What the commands print, and their exit statuses.
#pragma once

#include "analysis/problem_output.hpp"

namespace tilescope::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_found = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_interrupted = 130;

void print_line(std::string_view text);
/// To standard error.
void tell(std::string_view text);
/// For a text that may have several, or none.
void tell_lines(std::string_view text);
/// Says nothing if it is empty.
void tell_warning(const std::string& warning);
/// Red or green on a terminal.
std::string coloured(std::string_view text, bool good);

JsonObject frame_json(std::string_view solver, std::string_view box, std::int64_t number, const Frame& frame);
/// With its heading in red on a terminal, and an empty line after it.
void print_problem(const Problem& problem, std::string_view whose, std::string_view note = {});
/// Says on standard error which habits have been measured, if any.
void tell_measured(std::string_view solver, const GivenHabits& habits);

}  // namespace tilescope::cli
