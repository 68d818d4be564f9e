// A Tiled map as it is on disk, whichever syntax it came in.
#pragma once

#include <map>

#include "import/level.hpp"
#include "import/outline.hpp"
#include "import/tiled_node.hpp"

namespace tilescope::tiled {

inline constexpr std::uint32_t id_mask = 0x0FFFFFFF;
inline constexpr std::uint32_t flipped_x = 0x80000000;
inline constexpr std::uint32_t flipped_y = 0x40000000;
inline constexpr std::uint32_t flipped_diagonally = 0x20000000;

struct Object {
  std::string type;
  std::string name;
  TiledProperties properties;
  Outline outline;  ///< Placed and rotated. Points and texts have none.
};

struct TileInfo {
  std::string type;
  TiledProperties properties;
  std::vector<Object> shapes;
  Path image;
};

struct Tileset {
  std::uint32_t first_id = 1;
  Vec2 tile;
  Vec2 draw_offset;
  bool fits_grid = false;
  std::string object_alignment;
  Path image;
  int margin = 0;
  int spacing = 0;
  std::map<std::int64_t, TileInfo> tiles;
};

struct Block {
  CellRange cells;
  std::vector<std::uint32_t> ids;
};

struct Layer {
  std::string name;
  std::string path;  ///< With its groups.
  Vec2 offset;
  bool visible = true;
  bool parallax = false;
  bool has_tiles = false;
  TiledProperties properties;
  std::vector<Block> blocks;
  std::vector<Object> objects;
};

struct MapFile {
  Vec2 tile;
  std::optional<CellRange> cells;  ///< Absent for an infinite map.
  std::vector<Tileset> tilesets;
  std::vector<Layer> layers;  ///< Bottom to top, without the groups.
  std::vector<std::string> warnings;
  std::vector<Path> files;

  /// Null if no tileset has the id.
  const Tileset* tileset_of(std::uint32_t id) const;
};

/// Visits each cell that has a tile, with its id and flags.
template <class Function>
void for_each_tile(const Layer& layer, Function visit) {
  for (const Block& block : layer.blocks) {
    const std::uint32_t* id = block.ids.data();
    for_each_cell(block.cells, [&](Cell cell) {
      if ((*id & id_mask) != 0) visit(cell, *id);
      ++id;
    });
  }
}

MapFile read_map_file(const TiledNode& root, const Path& path);
LevelLayer collision_of_tiles(const MapFile& file, const Layer& source, const Level& level);
LevelLayer collision_of_objects(const MapFile& file, const Layer& source, const Level& level);
LevelArt draw_art(const MapFile& file, std::vector<std::string>& warnings);

/// What a class and properties say about something.
struct Marking {
  std::optional<bool> solid;
  bool one_way = false;
  bool slope = false;
  bool harmless = false;
  std::string word;  ///< The class or property that said it.
};

Marking marking_of(const std::string& type, const TiledProperties& properties);

}  // namespace tilescope::tiled
