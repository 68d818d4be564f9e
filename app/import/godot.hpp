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
  Value scene{};    ///< The one that it places, in place of a picture and polygons.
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

inline constexpr const char* unconverted_cells =
    "these are cells of Godot 3; open the scene in Godot 4 and save it again";

/// Throws Unusable, at the place of `cells`, if the node has none.
const Section& tile_set_of(Project& project, const Node& node, const Value& cells);
/// Both give none for a node of another kind, and throw Unusable for one whose cells cannot be placed.
std::vector<TileMap> read_godot4_tiles(Project& project, const Node& node);
std::vector<TileMap> read_godot3_tiles(Project& project, const Node& node);

/// Of a Shape2D resource. Throws Unusable for one that has no end. `tile` says how finely to draw curves.
Outlines outlines_of_shape(const Section& shape, double tile);
/// Of a CollisionShape2D or CollisionPolygon2D, in its own pixels. None if it is disabled or another node.
Outlines outlines_of_node(Project& project, const Node& node, double tile);
/// A tile or body with these outlines, which `place` puts in the world.
LevelValue value_of_outlines(std::string key, const Outlines& outlines, const Transform& place);
/// What turns out to be Unusable is added to `losses`.
void unless_unusable(std::vector<std::string>& losses, const std::function<void()>& work);

inline constexpr std::int64_t all_layers = -1;

struct Player {
  std::optional<Spawn> spawn{};
  std::int64_t mask = all_layers;  ///< The collision layers that stop it.
};

Player find_player(Project& project, const Tree& tree);
/// The bodies that can be walls, sorted into a few layers. `mask` is the player's.
std::vector<LevelLayer> body_layers(Project& project, const Tree& tree, Vec2 tile, std::int64_t mask,
                                    std::vector<std::string>& losses);

}  // namespace tilescope::godot
