// The cells that each painting tool changes, and tiles as text.
#pragma once

#include "scene/map_versions.hpp"

namespace tilescope {

/// Joined by edges, so that a slanted wall has no diagonal gaps.
std::vector<Cell> line_cells(Cell from, Cell to);
std::vector<CellEdit> filled(const CellRange& range, Tile tile, const ShapeRef& shape = nullptr);

struct TileGrid {
  Cell size;
  std::vector<Tile> tiles;
  Map::Overrides overrides{};
  std::map<Cell, ShapeRef, RowOrder> shapes{};

  CellRange cells() const { return {{0, size.x - 1}, {0, size.y - 1}}; }
  std::size_t offset(Cell cell) const { return static_cast<std::size_t>(cell.y * size.x + cell.x); }
};

TileGrid tiles_in(const Map& map, const CellRange& range);
/// The edits that put `grid` with its first cell at `corner`.
std::vector<CellEdit> placed(const TileGrid& grid, Cell corner);
/// Lays `grid` over `whole`, with its first cell at `corner`.
void overlay(TileGrid& whole, const TileGrid& grid, Cell corner);
/// The map with `grid` for its cells. It keeps the shapes that it had, placed or not.
Map with_tiles(const Map& map, const TileGrid& grid);
/// The whole map's tiles after flooding the region of like cells around `seed`.
TileGrid flooded(const Map& map, Cell seed, Tile tile, const ShapeRef& shape = nullptr);

/// Its rows, and then a line of JSON if it has shapes.
std::string grid_text(const TileGrid& grid);
/// Rows as they appear in a scene file or a forum post: quotes, commas, indentation and code fences are
/// dropped. Throws an Error if what is left is not rows of cells.
TileGrid parse_grid_text(std::string_view text);

}  // namespace tilescope
