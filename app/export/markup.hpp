// JUnit reports, and a map as files for a level editor.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

struct JunitCase {
  std::string suite;
  std::string name;
  std::string failure{};  ///< Empty if it passed.
  bool unreadable = false;
};

std::string junit_report(const std::vector<JunitCase>& cases);

/// Both need no other file. A Tiled map's tiles are whole pixels, so others throw an Error.
std::string map_as_tmx(const Map& map);
/// 0 empty, 1 solid, and the words one-way and slope.
std::string map_as_csv(const Map& map);

}  // namespace tilescope
