// Going through all the levels of a file, a project or a folder.
#pragma once

#include "levels/import.hpp"

namespace tilescope {

struct LevelWalk {
  /// `path` is the file that was opened, which may be the level's project.
  std::function<void(std::variant<Scene, Level> content, const Path& path)> on_level;
  /// For a level that cannot be read, or for which `on_level` has thrown an Error. The rest go on.
  std::function<void(const std::string& name, const Error& error)> on_error;
};

/// With `only_level`, just that one of a file with several. In a project or a folder, what is no level is
/// passed over: a menu, or a prop with a body. Returns whether `path` stands for many levels.
bool walk_levels(const Path& path, const std::string& only_level, const LevelWalk& walk);

}  // namespace tilescope
