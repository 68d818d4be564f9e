// JUnit reports, and a map as files for a level editor.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

struct JunitCase {
  enum class Outcome : std::uint8_t { passed, failed, skipped, unreadable };

  std::string suite;
  std::string name;
  Outcome outcome = Outcome::passed;
  std::string reason{};  ///< Not written for a case that passed.
};

std::size_t count_of(const std::vector<JunitCase>& cases, JunitCase::Outcome outcome);
std::string junit_report(const std::vector<JunitCase>& cases);
/// One that junit_report() wrote, and not another test runner.
bool is_junit_report(std::string_view bytes);

/// Both need no other file. A Tiled map's tiles are whole pixels, so others throw an Error.
/// Shapes become the collision polygons of tiles, and solids the objects of a layer.
std::string map_as_tmx(const Map& map, const SceneSolids& solids = {});
/// 0 empty, 1 solid, and the words one-way and slope.
std::string map_as_csv(const Map& map, const SceneSolids& solids = {});
/// What is lost in each form, as a sentence. It is empty if nothing is.
std::string tmx_caveat(const Map& map, const SceneSolids& solids);
std::string csv_caveat(const Map& map, const SceneSolids& solids);
/// Whether a file holds no more than those two write. A map with art, other objects or tile ids is someone's
/// level.
bool is_exported_tmx(std::string_view bytes);
bool is_exported_csv(std::string_view bytes);

}  // namespace tilescope
