// The ranges within which every guarantee of the library holds.
#pragma once

#include "tilescope/geometry.hpp"

namespace tilescope::limits {

inline constexpr Index map_side = 16384;
inline constexpr Index map_cells = 67108864;
inline constexpr double least_tile_side = 0x1p-30;
inline constexpr double coordinate = 0x1p31;
inline constexpr double coordinate_tiles = 0x1p30;
inline constexpr double box_tiles = 256;
inline constexpr double move_tiles = 1024;
inline constexpr double substeps = 65536;
/// How far, in tiles per axis, `swept` looks for a free position when it starts in a wall.
inline constexpr double escape_tiles = 64;

// Each test is false for NaN.
inline bool allows_coordinate(double value, double tile) {
  return std::abs(value) <= std::min(coordinate, coordinate_tiles * tile);
}
inline bool allows_box_side(double side, double tile) {
  return side > 0 && side <= box_tiles * tile;
}
inline bool allows_move(double move, double tile) {
  return std::abs(move) <= move_tiles * tile;
}

}  // namespace tilescope::limits
