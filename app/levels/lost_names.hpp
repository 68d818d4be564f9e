// Names in a level file that is not Unicode, where each accent has become lost_character.
#pragma once

#include "base/encoding.hpp"
#include "levels/level.hpp"

namespace tilescope {

/// How a name that the user gives would read in such a file.
std::string without_accents(std::string_view name);
/// Throws an Error with the line if two different names in `bytes` have become one in `level`, or a file that
/// they name cannot be found.
void refuse_lost_names(const Level& level, std::string_view bytes);

}  // namespace tilescope
