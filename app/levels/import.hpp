// Opening any file that holds a level.
#pragma once

#include "levels/build_map.hpp"
#include "levels/formats.hpp"

namespace tilescope {

/// Goes by content, whatever the extension. `level` is as in LevelFile.
std::variant<Scene, Level> parse_level_file(std::string bytes, const Path& path,
                                            const std::optional<std::string>& level = "");
std::variant<Scene, Level> read_level_file(const Path& path, const std::optional<std::string>& level = "");
/// The same, but a scene is an Error.
Level read_level(const Path& path, const std::optional<std::string>& level);

/// For a level that does not hold its player: the one scene of its Godot project that is named like one.
std::optional<PlayerBody> player_of_project(const Path& level_file);

/// Whether the file or the user has said which layers are the walls.
bool is_collision_sure(const Level& level, const Selection& selection, const ImportChoices& choices);

/// A scene that holds what was imported and remembers where it came from.
Scene scene_of(const Imported& imported, const Level& level, const Path& path, const ImportChoices& choices);
std::string digest_of(const Imported& imported);

struct OpenedLevel {
  Scene scene;
  bool was_imported = false;  ///< Else the file was a scene already.
  std::vector<std::string> messages{};
  std::vector<std::string> levels{};  ///< All those in the file.
};

/// What becomes of the platforms that the game moves. In a log they have long left their starting places.
enum class MovingPlatforms : std::uint8_t { at_start, left_out };

/// What every command does with a LEVEL.
OpenedLevel open_level(const Path& path, const ImportChoices& choices,
                       MovingPlatforms movers = MovingPlatforms::at_start);
/// The same for a file that has been read.
OpenedLevel open_content(std::variant<Scene, Level> content, const Path& path, const ImportChoices& choices,
                         MovingPlatforms movers = MovingPlatforms::at_start);

}  // namespace tilescope
