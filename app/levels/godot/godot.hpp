// What the parts of the Godot reader share.
#pragma once

#include "levels/godot/godot_tree.hpp"

namespace tilescope::godot {

/// Instances let a small file place the same tiles and shapes over and over.
inline constexpr std::size_t placed_limit = 20000000;

/// One tile of a tile set, flipped one way. Units are pixels from its cell's corner.
struct TileLook {
  std::string key;
  std::string name{};
  std::vector<Outlines> outlines{};  ///< For each physics layer of the tile map.
  Transform flips{};
  TilePicture picture{};
  Transform art{};                        ///< Of the picture's unit square.
  Value scene{};                          ///< The one that it places, in place of a picture and polygons.
  std::string title{};                    ///< As the TileSet editor names it.
  std::optional<Transform> to_editor{};   ///< From its outlines to the points that are stored.
  std::vector<double> one_way_margins{};  ///< The largest on each physics layer.
};

/// The bits that decide what collides with what.
struct Filter {
  std::int64_t layer = 1;
  std::int64_t mask = 1;
};

/// Of a body, or of a tile map of Godot 3.
Filter filter_of(const Node& node);
/// Godot 4 asks only the mask of the body that moves. In Godot 3 either one's mask will do.
bool stops(const Filter& wall, const Filter& player, bool is_godot3);

/// A TileMapLayer, one layer of a TileMap, or a TileMap of Godot 3.
struct TileMap {
  std::string name;
  Vec2 tile;
  std::vector<Filter> physics_layers{};
  std::vector<TileLook> tiles{};
  std::vector<std::pair<Cell, std::size_t>> cells{};  ///< Each with an index into `tiles`.
  bool is_shown = true;
  bool collides = true;
  bool moves = false;
  std::string file{};  ///< The scene that holds its cells.
  std::string tile_set_file{};
  Index collider_side = 1;
  std::int64_t z_index = 0;  ///< Besides that of its node.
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
/// Takes the half of the plane with y > 0 onto that which a world boundary fills. Nothing for another node.
std::optional<Transform> boundary_of_node(Project& project, const Node& node);
/// Of a CollisionShape2D or CollisionPolygon2D, in its own pixels. None if it is disabled or another node.
Outlines outlines_of_node(Project& project, const Node& node, double tile);
/// A tile or body with these outlines, which `place` puts in the world.
LevelValue value_of_outlines(std::string key, const Outlines& outlines, const Transform& place);
/// What turns out to be Unusable is added to `losses`.
void unless_unusable(std::vector<std::string>& losses, const std::function<void()>& work);

/// That of a player of whom nothing is known.
inline constexpr Filter meets_all{-1, -1};

struct Player {
  std::optional<Spawn> spawn{};
  Filter filter = meets_all;
  const Node* node = nullptr;
};

// godot_player.cpp
Player find_player(Project& project, const Tree& tree);
/// Nothing unless the node is a body with a shape.
std::optional<PlayerBody> body_of_player(Project& project, const Node& node);

// godot_bodies.cpp
/// The collision layers that areas and rays look for.
std::int64_t sensed_layers(const Tree& tree);
/// The bounds of each area's shapes, other than the player's own.
std::vector<Box> triggers_of(Project& project, const Tree& tree, const Player& player);
/// Whether a body that is a wall stops the player.
bool has_wall_body(const Tree& tree, const Player& player, bool is_godot3);
/// The bodies other than the player, sorted into a few layers, which are added to the level's tile layers.
void add_body_layers(Level& level, Project& project, const Tree& tree, const Player& player,
                     std::vector<std::string>& losses);

}  // namespace tilescope::godot
