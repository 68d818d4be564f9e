// Files that hold or list several levels, and which of those to open.
#pragma once

#include "levels/reading.hpp"

namespace tilescope {

/// What a level that cannot be read means in the search for one with walls. Many of a game's files are no
/// levels.
enum class Unreadable : std::uint8_t { is_error, is_passed_over };

/// Reads the level that `wanted` names. With no name, it is the first that surely has walls, since many a
/// project starts with a title screen. `names` must not be empty, and `read` must own all that it uses.
Level read_chosen_level(const std::vector<std::string>& names, const std::string& wanted,
                        const std::function<Level(std::size_t)>& read,
                        Unreadable unreadable = Unreadable::is_error);

/// Whether it has walls that the file marks or names, and more of them than a prop has.
bool has_sure_walls(const Level& level);

/// A project whose levels are files of their own, in the order in which they are tried. `kind` names the
/// project and its levels, for a message.
Level read_project(const LevelFile& project, const std::vector<Path>& files, std::string_view kind);
/// Those beside a project file or below it that have one of the extensions, and hold one of the signs.
std::vector<Path> files_holding(const Path& project, std::initializer_list<std::string_view> extensions,
                                std::initializer_list<std::string_view> signs);

}  // namespace tilescope
