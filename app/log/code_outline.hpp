// How the logged lines of a game hang together: which condition a line is under, which lines work out the
// values that it uses, and which functions it calls. It goes by indents and names, so it serves for any
// language.
#pragma once

#include "log/game_code.hpp"
#include "log/line_roles.hpp"

namespace tilescope {

/// The numbers in it are indexes into its outline.
struct OutlineLine {
  CodeLine place{};
  LineRoles does{};
  /// The line that it is indented under, or an earlier `if ... return`. An `else` counts as its `if`.
  std::optional<std::size_t> guard{};
  std::vector<std::size_t> inputs{};   ///< The rest of its statement, and the lines that set the names in it.
  std::vector<std::size_t> callees{};  ///< The first lines of the functions that it calls.
  std::vector<std::size_t> body{};     ///< For the first line of a function.
};

/// In the order of files and lines.
std::vector<OutlineLine> outline_of(const GameCode& code);
/// In code that tests one axis and then the other, the lines that move on the second before the first is
/// tested.
std::vector<CodeLine> early_moves(const std::vector<OutlineLine>& outline);

}  // namespace tilescope
