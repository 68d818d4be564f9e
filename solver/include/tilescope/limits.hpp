// The ranges within which every guarantee of the library holds.
#pragma once

#include "tilescope/geometry.hpp"

namespace tilescope::limits {

/// The most cells on a side of a map, and in all.
inline constexpr Index map_side = 16384;
inline constexpr Index map_cells = 67108864;
/// In pixels.
inline constexpr double least_tile_side = 0x1p-30;
/// How far from 0 a position may be, in pixels and in tile sides.
inline constexpr double coordinate = 0x1p31;
inline constexpr double coordinate_tiles = 0x1p30;
/// The longest side of a box, and the longest move on an axis, in tile sides.
inline constexpr double box_tiles = 256;
inline constexpr double move_tiles = 1024;
/// The most parts that a move is split into.
inline constexpr double substeps = 65536;
/// How far, in tiles per axis, `swept` looks for a free position when it starts in a wall.
inline constexpr double escape_tiles = 64;
/// The most shapes in a map, pieces in a shape, and points in a piece.
inline constexpr std::size_t shapes = 16384;
inline constexpr std::size_t shape_pieces = 64;
inline constexpr std::size_t piece_points = 16;
/// The most pieces among which the judge searches for a path.
inline constexpr std::size_t path_pieces = 256;
/// The steepest gradient that can be walked.
inline constexpr double gradient = 4;

/// Whether a position is in range, on an axis whose tiles have the side `tile`. False for NaN.
inline bool allows_coordinate(double value, double tile) {
  return std::abs(value) <= std::min(coordinate, coordinate_tiles * tile);
}
/// Whether a box's side is above 0 and in range. False for NaN.
inline bool allows_box_side(double side, double tile) {
  return side > 0 && side <= box_tiles * tile;
}
/// Whether a box's radius is from 0 to half its shorter side. False for NaN.
inline bool allows_radius(const Box& box) {
  return box.radius >= 0 && box.radius <= largest_radius(box.size);
}
/// Whether a move on one axis is in range. False for NaN.
inline bool allows_move(double move, double tile) {
  return std::abs(move) <= move_tiles * tile;
}

}  // namespace tilescope::limits
