// One move on one map, and the ways in which an experiment changes it.
#pragma once

#include "play/player.hpp"

namespace tilescope {

struct Trial {
  MapRef map;
  Query query;

  const Box& box() const { return query.step.box; }
  Vec2 move() const { return query.step.move; }
  Vec2 tile() const { return map->layout().tile; }
  /// All that the move would cross.
  Box swept() const { return hull(box(), {box().at + move(), box().size}); }
};

/// A pixel of a game with the usual 16 px tiles, so that experiments scale with the map.
inline double pixel_of(Vec2 tile) {
  return std::min(tile.x, tile.y) / 16;
}

std::vector<Cell> filled_cells(const Map& map, const CellRange& range);
/// The cells of the frame's move, and of its result unless that is absurdly far.
CellRange cells_of(const Map& map, const Frame& frame);

Trial with_step(Trial trial, Vec2 start, Vec2 move);
Trial with_tiles(Trial trial, std::span<const Cell> cells, Tile tile);
Trial with_solids(Trial trial, std::vector<Solid> solids);
/// Without the tile or the solid that the surface belongs to.
Trial without_owner(const Trial& trial, const Surface& surface);
/// With that tile or solid alone.
Trial with_only_owner(const Trial& trial, const Surface& surface);
/// With `change(Box&, Vec2& move)` made to the box and to each solid.
template <class Function>
Trial with_bodies(Trial trial, Function change) {
  Step& step = trial.query.step;
  change(step.box, step.move);
  std::vector<Solid> solids(step.solids.begin(), step.solids.end());
  for (Solid& solid : solids) change(solid.box, solid.move);
  return with_solids(std::move(trial), std::move(solids));
}
/// With the map's origin at 0, and the box at the same place in it.
Trial at_origin(Trial trial);
/// The cells of `kept` as a map of their own at the origin, with nothing outside it.
Trial cut_out(const Trial& trial, const CellRange& kept);
Trial mirrored(const Trial& trial, Axis axis);
/// For whole tiles only.
Trial transposed(const Trial& trial);
/// The whole scene stretched, so that its tiles have that size.
Trial stretched(const Trial& trial, Vec2 tile);
/// Every number moved to a nearby one whose sums are exact. Edges that lay on a grid line still do, and the
/// others are moved by `steps` more of the least amount.
Trial with_exact_numbers(const Trial& trial, Vec2 steps);

/// A map of that size, each of whose cells is like the one of `map` that `source(Cell)` gives.
template <class Function>
Map redrawn(const Map& map, Cell size, const Layout& layout, Function source) {
  const CellRange cells{{0, size.x - 1}, {0, size.y - 1}};
  std::vector<Tile> tiles;
  tiles.reserve(static_cast<std::size_t>(size.x * size.y));
  for_each_cell(cells, [&](Cell cell) { tiles.push_back(map.tile(source(cell))); });
  Map made(size, layout, tiles);
  for (const ShapeRef& shape : map.shapes()) made.add_shape(shape);
  if (map.has_shapes())
    for_each_cell(cells, [&](Cell cell) { made.place(cell, map.shape_id(source(cell))); });
  return made;
}

/// Takes away as many of `cells` as `still_holds(Trial)` lets it, the first ones first. Returns what is left.
template <class Function>
std::vector<Cell> thin_out(Trial& trial, std::vector<Cell> cells, Function still_holds) {
  for (std::size_t chunk = cells.size(); chunk > 0; chunk /= 2) {
    for (std::size_t start = 0; start < cells.size();) {
      const std::span<const Cell> taken =
          std::span(cells).subspan(start, std::min(chunk, cells.size() - start));
      Trial thinner = with_tiles(trial, taken, Tile::empty);
      if (still_holds(thinner)) {
        trial = std::move(thinner);
        const auto first = cells.begin() + static_cast<std::ptrdiff_t>(start);
        cells.erase(first, first + static_cast<std::ptrdiff_t>(taken.size()));
      } else {
        start += chunk;
      }
    }
  }
  return cells;
}

}  // namespace tilescope
