// Which tile, object or node of a level put something at a place in its map.
#pragma once

#include <unordered_map>

#include "levels/build_map.hpp"

namespace tilescope {

/// One tile in one cell, or one object. It lives no longer than its Origins.
struct Owner {
  const LevelLayer* layer = nullptr;
  const LevelValue* value = nullptr;
  const LevelObject* object = nullptr;  ///< Null for a tile of the grid.
  Cell cell{};                          ///< Of the layer.

  /// An object may be one too, where its grid is not upright.
  bool is_tile() const { return object == nullptr || object->cell; }
  bool is_scripted() const { return object != nullptr && object->is_scripted; }
  friend bool operator==(const Owner&, const Owner&) = default;
};

inline Owner owner_of(const LevelLayer& layer, const LevelObject& object) {
  return {&layer, &layer.values[object.value - 1U], &object, object.cell.value_or(Cell{})};
}

/// Places are in the map's pixels. Any thread may use it, but only one the level's pictures.
class Origins {
 public:
  Origins(Level level, Selection selection, Vec2 scale = {1, 1});

  const Level& level() const { return level_; }
  const Selection& selection() const { return selection_; }
  /// The level's file, with its name if that has several.
  std::string file() const;
  /// From the level's pixels to the map's.
  Vec2 scale() const { return scale_; }

  /// The owner whose collision holds the point, or is nearest to it within a hair's breadth.
  std::optional<Owner> collider_at(Vec2 point) const;
  /// The same, or else the last tile that is drawn there.
  std::optional<Owner> owner_at(Vec2 point) const;
  /// The last tile in a cell of a layer, if it has one.
  static std::optional<Owner> tile_in(const LevelLayer& layer, Cell cell);
  /// Whether any of it may be a wall.
  bool is_taken(const LevelLayer& layer) const { return selection_.contains(index_of(layer)); }
  bool collides(const Owner& owner) const { return choice_for(owner).tile != Tile::empty; }

  Origin origin_of(const Owner& owner) const;
  /// From the units of its value's or object's outlines to the map.
  Transform place_of(const Owner& owner) const;
  /// Its collision.
  Outlines outlines_of(const Owner& owner) const;
  /// Its cell, or the bounds of an object.
  Box box_of(const Owner& owner) const;

 private:
  struct CellHash {
    std::size_t operator()(Cell cell) const { return static_cast<std::size_t>(cell.y * 0x9E3779B1 + cell.x); }
  };

  std::size_t index_of(const LevelLayer& layer) const {
    return static_cast<std::size_t>(&layer - level_.layers.data());
  }
  ValueChoice choice_for(const Owner& owner) const;
  Cell bucket_at(Vec2 point) const;
  void index_layer(const LevelLayer& layer);
  std::vector<Owner> owners_near(Vec2 point) const;

  Level level_;
  Selection selection_;
  Vec2 scale_;
  double tile_ = 16;                                // The side of a tile of the first layer that is taken.
  std::map<const LevelLayer*, CellRange> reaches_;  // From a point's cell, those whose tiles may hold it.
  std::unordered_map<Cell, std::vector<Owner>, CellHash> buckets_;  // Objects, and tiles under others.
  std::vector<Owner> large_objects_;
};

using OriginsRef = std::shared_ptr<const Origins>;

}  // namespace tilescope
