// What the commands print, and their exit statuses. Each command returns one, or throws an Error for bad
// usage or input.
#pragma once

#include "play/player.hpp"

namespace tilescope::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_found = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_interrupted = 130;

void print_line(std::string_view text);
/// To standard error.
void tell(std::string_view text);
/// Red or green on a terminal.
std::string coloured(std::string_view text, bool good);

JsonObject frame_json(std::string_view solver, std::string_view box, std::int64_t number, const Frame& frame);
std::string frame_line(std::string_view solver, std::string_view box, std::int64_t number,
                       const Frame& frame);

}  // namespace tilescope::cli
