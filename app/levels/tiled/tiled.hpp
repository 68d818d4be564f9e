// A Tiled map as it is on disk, whichever syntax it came in.
#pragma once

#include "levels/reading.hpp"
#include "levels/tiled/tiled_node.hpp"

namespace tilescope::tiled {

inline constexpr std::uint32_t id_mask = 0x0FFFFFFF;
inline constexpr std::uint32_t flipped_x = 0x80000000;
inline constexpr std::uint32_t flipped_y = 0x40000000;
inline constexpr std::uint32_t flipped_diagonally = 0x20000000;

/// What the flags of an id do to the unit square.
inline Transform flips_of(std::uint32_t id) {
  return flipping((id & flipped_x) != 0, (id & flipped_y) != 0, (id & flipped_diagonally) != 0);
}

/// What a class and properties say about something.
struct Marking {
  std::optional<bool> solid;
  bool one_way = false;
  bool slope = false;
  bool harmless = false;
  std::string word;  ///< The class or property that said it.
};

Marking marking_of(const std::string& type, const TiledProperties& properties);
/// Nothing if there is none of that name.
std::optional<std::string> property_of(const TiledProperties& properties, std::string_view name);

/// Those of `own` replace the inherited ones with the same name.
TiledProperties overridden(TiledProperties inherited, const TiledProperties& own);

/// The members of each class of a Tiled project, with their defaults, which a map does not repeat.
using Classes = std::map<std::string, TiledProperties>;

Classes read_classes(const Json& project);
/// Its own, over the defaults of the class `type` and of its properties' classes.
TiledProperties properties_of(const TiledNode& node, const std::string& type, const Classes& classes);

struct TileInfo {
  std::string type;
  TiledProperties properties;
  Vec2 size;
  TilePicture picture;
  /// Its collision shapes, in pixels of its picture. Null if it has none.
  std::shared_ptr<const Outlines> outlines{};
  std::string harmless_shape{};  ///< The class of its shapes, if all are such as ladders.
};

struct Tileset {
  TileInfo plain;  ///< A tile that the set says nothing more of.
  Vec2 draw_offset{};
  bool fits_grid = false;
  bool keeps_aspect = false;
  std::string object_alignment{};
  std::map<std::int64_t, TileInfo> tiles{};
  std::string file{};  ///< The name of the one that holds it.
  std::string name{};  ///< Only if that is a map, which may hold several.

  const TileInfo& tile(std::int64_t id) const;
  TilePicture picture_of(std::int64_t id) const;
};

struct Object {
  std::string type;
  std::string name;
  TiledProperties properties;
  Box frame{};  ///< A point has no size.
  Transform place{};
  std::shared_ptr<const Outlines> outlines{};  ///< Null if it fills its frame.
  bool is_tile = false;
  TilePicture picture{};
  std::string id{};
};

struct Block {
  CellRange cells;
  std::vector<std::uint32_t> ids;
};

struct Layer {
  std::string name;
  std::string path;  ///< With its groups.
  std::string type;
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
  std::optional<CellRange> cells;                                    ///< Absent for an infinite map.
  std::map<std::uint32_t, std::shared_ptr<const Tileset>> tilesets;  ///< By their first id.
  std::vector<Layer> layers;                                         ///< Bottom to top, without the groups.

  /// The tileset, and the id within it. Null if none has the id.
  std::pair<const Tileset*, std::int64_t> tileset_of(std::uint32_t id) const;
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

/// Tiled's JSON for its Lua export. Throws an Error for anything but plain values.
std::string json_of_lua(std::string_view text, const Path& path);
/// Takes the unit square of a tile's picture to pixels from its cell's corner.
Transform place_in_cell(const Tileset& tileset, const TileInfo& tile, std::uint32_t id, Vec2 cell);
/// Sets the score from the layer's own name, class and properties. Returns whether they say that it is
/// collision.
bool rate_by_marking(LevelLayer& layer, const Layer& source);
LevelLayer collision_of_tiles(const MapFile& file, const Layer& source, const Level& level);
/// Offers the level any spawn point among them.
LevelLayer collision_of_objects(const MapFile& file, const Layer& source, Level& level);

}  // namespace tilescope::tiled
