// Where the map that a game loaded differs from its level file, which is how a loader's bugs are found.
#pragma once

#include "hunt/terrain.hpp"

namespace tilescope {

struct CellDifference {
  Cell cell;  ///< In the game's map, or beside it.
  Tile in_game = Tile::empty;
  Tile in_level = Tile::empty;
};

struct MapDifferences {
  Layout layout{};  ///< Of the game's map.
  std::string level{};
  std::string grids{};  ///< How the two grids differ, if they do. Cells are then paired from the corner.
  std::size_t count = 0;
  std::vector<CellDifference> cells{};  ///< The first 10,000, row by row.
};

/// A cell that the game has filled where the level has a solid is no difference.
MapDifferences differences_between(const Map& in_game, const Terrain& level, const std::string& name);
/// "The game's map differs from the level in 3 cells." It is empty if nothing differs.
std::string summary_of(const MapDifferences& differences);
/// "(3, 2) is a wall in the game, and empty in the level".
std::string words_for(const CellDifference& difference);

}  // namespace tilescope
