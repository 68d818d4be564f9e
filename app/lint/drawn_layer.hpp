// A layer of tiles as it looks, against the map's collision.
#pragma once

#include "lint/inspection.hpp"
#include "lint/likeness.hpp"

namespace tilescope {

/// Of one tile, in all its flips.
struct TileUses {
  std::size_t all = 0;
  std::size_t on_walls = 0;

  std::size_t hollow() const { return all - on_walls; }
  bool is_wall_elsewhere() const { return on_walls >= 4 && 5 * on_walls >= 4 * all; }
};

/// Cells are the layer's own.
class DrawnLayer {
 public:
  DrawnLayer(Inspection& at, const LevelLayer& layer);

  /// Those that have a tile and no collision.
  const std::vector<Cell>& hollow_cells() const { return hollow_cells_; }
  std::optional<Owner> tile_in(Cell cell) const { return Origins::tile_in(*layer_, cell); }
  /// The same for all flips of a tile, and below tile_count().
  std::size_t number_of(const Owner& tile) const {
    return numbers_[static_cast<std::size_t>(tile.value - layer_->values.data())];
  }
  std::size_t tile_count() const { return uses_.size(); }
  const TileUses& uses_of(const Owner& tile) const { return uses_[number_of(tile)]; }
  Box box_of(Cell cell) const { return scaled(layer_->box_of(cell), at_->subject.origins->scale()); }

  /// A sliver that a neighbour's shape leaves in a cell does not count.
  bool has_collision(Cell cell);
  /// Null for an empty cell, or one whose picture is missing.
  const TileSamples* art_in(Cell cell);
  /// The same for a cell with collision, whose tile may be in another layer. Null for any other cell.
  const TileSamples* wall_in(Cell cell);
  /// The colours of the walls around a cell, and the least of their covers.
  TileSamples ground_around(Cell middle);
  /// A tree's crown or a shore is drawn beyond its collision on purpose, so it says nothing of its
  /// neighbours.
  bool is_solid_as_drawn(Cell cell);
  /// The physics layer outside the player's mask on which the tile has a shape, or null.
  const LevelLayer* layer_with_shape(const Owner& tile) const;

 private:
  const TileSamples* samples(const LevelValue& tile);

  Inspection* at_;
  const LevelLayer* layer_;
  std::vector<std::size_t> numbers_;
  std::vector<TileUses> uses_;
  std::vector<Cell> hollow_cells_;
  std::map<const LevelValue*, std::optional<TileSamples>> samples_;
};

}  // namespace tilescope
