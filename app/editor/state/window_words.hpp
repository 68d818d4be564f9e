// Messages of the other modules, as the window gives them.
#pragma once

#include <string>
#include <string_view>

namespace tilescope {

/// In a page, paths lose the folder that holds all its files, which means nothing to the user.
std::string with_short_paths(std::string message);
/// The same for what has gone wrong in a solver. That may quote code, so only the advice on a timeout loses
/// its flag.
std::string solver_words(std::string message);
/// "--speed: too large" is about the field of that name, and becomes "Speed: too large".
std::string with_field_names(std::string message);
/// With short paths and field names, and without the clauses that name a command-line flag, since the window
/// has controls for those. It is for the messages of imports, logs and exports, and never for one that quotes
/// a command or code.
std::string without_flags(const std::string& whole);

}  // namespace tilescope
