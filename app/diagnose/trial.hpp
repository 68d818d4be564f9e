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
/// With the map's origin at 0, and the box at the same place in it.
Trial at_origin(Trial trial);
/// The cells of `kept` as a map of their own at the origin, with nothing outside it.
Trial cut_out(const Trial& trial, const CellRange& kept);
Trial mirrored(const Trial& trial, Axis axis);
Trial transposed(const Trial& trial);
/// The whole scene stretched, so that its tiles have that size.
Trial stretched(const Trial& trial, Vec2 tile);
/// Every number moved to a nearby one whose sums are exact. Edges that lay on a grid line still do, and the
/// others are moved by `steps` more of the least amount.
Trial with_exact_numbers(const Trial& trial, Vec2 steps);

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
