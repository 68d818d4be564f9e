// What the parts of the Godot reader share.
#pragma once

#include "import/godot_tree.hpp"
#include "import/level.hpp"

namespace tilescope::godot {

/// One tile of a tile set, flipped one way. Units are pixels from its cell's corner.
struct TileLook {
  std::string key;
  std::string name{};
  std::vector<Outlines> outlines{};  ///< For each physics layer of the tile map.
  Transform flips{};
  TilePicture picture{};
  Transform art{};  ///< Of the picture's unit square.
  bool is_scene = false;
};

/// A TileMapLayer, one layer of a TileMap, or a TileMap of Godot 3.
struct TileMap {
  std::string name;
  Vec2 tile;
  std::vector<std::int64_t> physics_layers{};  ///< The collision layer bits of each.
  std::vector<TileLook> tiles{};
  std::vector<std::pair<Cell, std::size_t>> cells{};  ///< Each with an index into `tiles`.
  bool is_shown = true;
  bool collides = true;
  std::vector<std::string> warnings{};
};

/// Throws Unusable, at the place of `cells`, if the node has none.
const Section& tile_set_of(Project& project, const Node& node, const Value& cells);
/// Both give none for a node of another kind, and throw Unusable for one whose cells cannot be placed.
std::vector<TileMap> read_godot4_tiles(Project& project, const Node& node);
std::vector<TileMap> read_godot3_tiles(Project& project, const Node& node);

/// Of a Shape2D resource. Throws Unusable for one that has no end. `tile` says how finely to draw curves.
Outlines outlines_of_shape(const Section& shape, double tile);
/// Of a CollisionShape2D or CollisionPolygon2D, in its own pixels. None if it is disabled or another node.
Outlines outlines_of_node(Project& project, const Node& node, double tile);
/// One-way shapes stop a fall along their own y axis, and ours only one straight down.
bool has_sideways_one_way(const Outlines& outlines, const Transform& place);

}  // namespace tilescope::godot
