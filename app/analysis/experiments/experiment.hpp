// One move on one map, and the ways in which an experiment changes it.
#pragma once

#include "analysis/contacts.hpp"

namespace tilescope {

struct Experiment {
  MapRef map;
  Query query;

  const Box& box() const { return query.step.box; }
  Vec2 move() const { return query.step.move; }
  Vec2 tile() const { return map->layout().tile; }
  bool is_diagonal() const { return move().x != 0 && move().y != 0; }
  Solids solids() const { return query.step.solids; }
  Box swept() const { return swept_by(query.step); }
};

/// A pixel of a game with the usual 16 px tiles, so that experiments scale with the map.
inline double pixel_of(Vec2 tile) {
  return std::min(tile.x, tile.y) / 16;
}

std::vector<Cell> filled_cells(const Map& map, const CellRange& range);
/// The cells of the frame's move, and of its result unless that is absurdly far.
CellRange cells_of(const Map& map, const Frame& frame);

Experiment with_step(Experiment experiment, Vec2 start, Vec2 move);
Experiment with_tiles(Experiment experiment, std::span<const Cell> cells, Tile tile);
/// A surface for each tile, piece and solid. The map must be a small one.
std::vector<Surface> owners_of(const Experiment& experiment);
/// Without the tiles and solids that the surfaces belong to. A piece takes its whole tile with it.
Experiment without_owners(const Experiment& experiment, std::span<const Surface> owners);
Experiment with_only_owners(const Experiment& experiment, std::span<const Surface> owners);
/// With the solids that move, in an empty map.
Experiment with_only_movers(const Experiment& experiment);
/// With walls of the same shape in the place of those one-way owners.
Experiment with_walls_for(const Experiment& experiment, std::span<const Surface> owners);
/// In that map, with `change` made to the box and to each solid.
Experiment with_bodies(const MapRef& map, Query query, const std::function<void(Box&, Vec2& move)>& change);
/// With the map's origin at 0, and the box at the same place in it.
Experiment at_origin(const Experiment& experiment);
/// The cells of `kept` as a map of their own at the origin, with nothing outside it.
Experiment cut_out(const Experiment& experiment, const CellRange& kept);
Experiment mirrored(const Experiment& experiment, Axis axis);
Experiment transposed(const Experiment& experiment);
/// The whole scene stretched, so that its tiles have that size.
Experiment stretched(const Experiment& experiment, Vec2 tile);
/// Every number moved to a nearby one whose sums are exact. Edges that lay on a grid line or a face
/// still do, and the others are moved by `steps` more of the least amount.
Experiment with_exact_numbers(const Experiment& experiment, Vec2 steps);

/// A map of that size, each of whose cells is like the one of `map` that `source` gives.
Map redrawn(const Map& map, Cell size, const Layout& layout, const std::function<Cell(Cell)>& source);

/// Offers runs of `items` to `take_away(std::span<const T>)`, the longest and first ones first, and drops
/// each for which that gives true. Returns what is left.
template <class T, class Function>
std::vector<T> thin_out(std::vector<T> items, Function take_away) {
  for (std::size_t chunk = items.size(); chunk > 0; chunk /= 2) {
    for (std::size_t start = 0; start < items.size();) {
      const std::size_t count = std::min(chunk, items.size() - start);
      if (take_away(std::span<const T>(items).subspan(start, count))) {
        const auto first = items.begin() + static_cast<std::ptrdiff_t>(start);
        items.erase(first, first + static_cast<std::ptrdiff_t>(count));
      } else {
        start += chunk;
      }
    }
  }
  return items;
}

}  // namespace tilescope
