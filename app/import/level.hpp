// A level file as layers of values, before anything is decided about what is solid.
#pragma once

#include <functional>
#include <unordered_map>

#include "base/image.hpp"
#include "scene/scene.hpp"

namespace tilescope {

/// A tile id, IntGrid value, character, colour or object type.
struct LevelValue {
  std::string key;  ///< As --solid spells it.
  std::string name{};
  Tile guess = Tile::solid;
  Tile if_layer_named = guess;  ///< When the user named the layer, and so said that it is collision.
  bool partial = false;         ///< It does not fill its cell, so it becomes `?` if it is taken.
  std::size_t count = 0;
};

/// How --solid and --one-way may spell a layer's values.
enum class ValueSyntax : std::uint8_t { ids_or_names, colours, characters };

struct LevelLayer {
  std::string name;  ///< With its groups, as "Group/Layer".
  std::string kind;  ///< For people, such as "tile ids".
  ValueSyntax syntax = ValueSyntax::ids_or_names;
  CellRange cells{};
  Vec2 tile{16, 16};
  Vec2 offset{};
  std::vector<std::uint16_t> indices{};  ///< Row by row: 0 for nothing, else 1 + an index into `values`.
  std::vector<LevelValue> values{};
  int score = 1;  ///< The layers with the highest are guessed to be the collision.
  std::string reason{};
  std::vector<std::string> warnings{};  ///< Given only if the layer is used.

  std::size_t offset_of(Cell cell) const {
    return static_cast<std::size_t>((cell.y - cells.y.first) * cells.x.count() + cell.x - cells.x.first);
  }
  std::size_t filled() const;
};

/// A level's own look, as one picture over an area of the world.
struct LevelArt {
  Box area;
  Image image;
};

struct Level {
  std::string format;
  std::vector<std::string> levels{};  ///< All the file's levels, if it names any.
  std::string level{};
  std::vector<LevelLayer> layers{};
  bool has_tile_size = true;
  std::vector<std::string> warnings{};
  std::vector<Path> files{};  ///< Other files that it was read from.
  std::vector<Path> art_files{};
  /// Null if the format has no art. Adds a warning for each picture that is missing.
  std::function<LevelArt(std::vector<std::string>& warnings)> draw_art{};
};

/// The scores of LevelLayer.
namespace likelihood {
inline constexpr int marked = 100;
inline constexpr int by_tile_property = 70;
inline constexpr int by_tile_shape = 50;
inline constexpr int by_name = 30;
inline constexpr int possible = 10;
}  // namespace likelihood

/// Gives a layer its cells, all empty. Throws an Error past the limits for a map, or for all layers in a
/// file.
void allocate_cells(LevelLayer& layer, const CellRange& cells, const Level& level);
/// Adds a value, and returns what `indices` holds for it.
std::uint16_t add_value(LevelLayer& layer, LevelValue value);
/// Counts the cells of each value.
void count_values(LevelLayer& layer);

/// Finds the index of a value by its key, making the value when it is first seen.
template <class Key>
class ValueIndex {
 public:
  template <class Function>
  std::uint16_t of(LevelLayer& layer, const Key& key, Function make_value) {
    const auto [entry, is_new] = known_.try_emplace(key);
    if (is_new) entry->second = make_value(layer);
    return entry->second;
  }

 private:
  std::unordered_map<Key, std::uint16_t> known_;
};

}  // namespace tilescope
