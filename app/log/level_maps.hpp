// The maps of a level file, by the names that a log uses.
#pragma once

#include <map>

#include "levels/import.hpp"
#include "lint/subject.hpp"
#include "log/log_reader.hpp"
#include "log/map_differences.hpp"

namespace tilescope {

class LevelMaps {
 public:
  /// `tell` gets what was chosen in opening each, and warnings.
  LevelMaps(Path path, ImportChoices choices, Warn tell);
  /// Only the level that this scene has, which should be without_moving_platforms().
  LevelMaps(Scene scene, Warn tell);

  /// What the moves in that level are judged in. Its map is null if they are left out.
  const Terrain& of(const std::string& level);
  /// What a log's own map of that name is compared with. A file with no names stands for the first alone.
  Terrain counterpart_of(const std::string& level, bool is_first);
  /// That level as lint sees it. It is null for a scene that is no level's, or has been changed since.
  SubjectRef subject_of(const std::string& level);

 private:
  OpenedLevel open_first() const;
  bool has_names() const;
  std::optional<Terrain> find(const std::string& level) const;

  Path path_;
  ImportChoices choices_;
  Warn tell_;
  OpenedLevel first_;
  Terrain first_world_{first_.scene.map, first_.scene.solids};
  std::map<std::string, Terrain> maps_;
};

/// For a scene that is still as it was imported, the same with MovingPlatforms::left_out. Any other scene is
/// the user's word on where things are, and stays as it is. It reads the level's file.
Scene without_moving_platforms(Scene scene);
/// Whether `level`, as a log has it, is `name` or its last part.
bool is_level(const std::string& name, const std::string& level);

}  // namespace tilescope
