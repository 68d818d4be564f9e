// What the commands that run a game share.
#pragma once

#include "cli/commands.hpp"
#include "explore/game_run.hpp"

namespace tilescope::cli {

GameSpec game_of(const Arguments& arguments);
Clock::duration game_timeout_of(const Arguments& arguments);
/// The error's words, with the option that would mend it.
std::string with_remedy(const Error& error, const GameSpec& game);

}  // namespace tilescope::cli
