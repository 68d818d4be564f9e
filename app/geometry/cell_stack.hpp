// Tiles and pieces laid over one another, and the map that they make.
#pragma once

#include <unordered_map>

#include "geometry/cutting.hpp"

namespace tilescope {

/// Cuts in a form that is quick to lay down many times.
struct Stamp {
  std::vector<std::pair<CellRange, Tile>> tiles;
  std::vector<std::pair<Cell, std::uint32_t>> shapes;  ///< Each as a place in the stack's list.
};

class CellStack {
 public:
  CellStack(const CellRange& extent, WorkBudget& budget);

  /// `name` is for a shape that comes to be alone in its cell. Bare cuts make each cell a `?` without a
  /// shape.
  Stamp stamp_of(const Cuts& cuts, const std::string& name, bool is_bare = false);
  /// What falls outside the extent is left out.
  void lay(const Stamp& stamp, Cell shift);
  /// Where they meet, a wall wins over a bare `?`, and that over shapes and one-way tiles.
  void lay(Cell cell, Tile tile) {
    constexpr std::array<int, 4> strength{0, 3, 1, 2};
    Tile& held = tiles_[cell_offset(extent_, cell)];
    if (strength[static_cast<std::size_t>(tile)] > strength[static_cast<std::size_t>(held)]) held = tile;
  }
  /// Pieces that fill a cell between them make a wall. A cell past the limits for shapes is a bare `?`.
  Map finish(const Layout& layout);

 private:
  /// With the tile `unknown`, a shape or none.
  struct Content {
    Tile tile = Tile::unknown;
    std::optional<std::uint32_t> shape{};
  };

  Content content_of(Shape shape);
  Content merged(const std::vector<std::uint32_t>& shapes, bool over_one_way);

  CellRange extent_;
  WorkBudget* budget_;
  std::vector<Tile> tiles_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> laid_;  // A cell's offset, and a place in shapes_.
  std::vector<Shape> shapes_;
  std::unordered_map<std::string, std::uint32_t> places_;
};

}  // namespace tilescope
