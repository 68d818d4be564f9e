// Opening any file that holds a level.
#pragma once

#include "import/level.hpp"

namespace tilescope {

/// Goes by content, whatever the extension.
std::variant<Scene, Level> parse_level_file(std::string bytes, const Path& path,
                                            const std::string& level = {});
std::variant<Scene, Level> read_level_file(const Path& path, const std::string& level = {});

struct Imported {
  Map map;
  std::vector<std::size_t> layers;       ///< The layers that were used.
  std::vector<std::vector<Tile>> tiles;  ///< For each of them, what each value became.
  std::vector<std::string> notes;        ///< What was chosen, and how to change it.
  std::vector<std::string> warnings;
};

Imported build_map(const Level& level, const ImportChoices& choices);
/// A scene that holds the map and remembers where it came from.
Scene scene_of(const Imported& imported, const Level& level, const Path& path, const ImportChoices& choices);
/// The choices that give exactly `tiles` for `layers`.
ImportChoices spelled_out(const Level& level, const std::vector<std::size_t>& layers,
                          const std::vector<std::vector<Tile>>& tiles);
std::string digest_of(const Map& map);

struct OpenedLevel {
  Scene scene;
  bool was_imported = false;  ///< Else the file was a scene already.
  std::vector<std::string> messages{};
  std::vector<std::string> levels{};  ///< All those in the file.
};

/// What every command does with a LEVEL.
OpenedLevel open_level(const Path& path, const ImportChoices& choices);
/// The same for a file that has been read.
OpenedLevel open_content(std::variant<Scene, Level> content, const Path& path, const ImportChoices& choices);

}  // namespace tilescope
