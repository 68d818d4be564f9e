// Measuring a lip, for the check and for a move that one has stopped.
#pragma once

#include "lint/corners.hpp"
#include "tilescope/obstacles.hpp"

namespace tilescope {

/// A higher step than this is taken to be meant: 1/16 of a tile, or a pixel if that is no more than 1/8.
inline double highest_lip(double tile) {
  return 1.05 * std::max(tile / 16, std::min(1.0, tile / 8));
}

/// Godot's body steps over nothing, so in its floors a step is seldom meant unless it is worth a jump.
inline double highest_step_in_floor(double tile) {
  return 0.24 * tile;
}

struct Lip {
  Direction normal = Direction::up;  ///< Of the surface that it is in.
  Direction way = Direction::right;  ///< In which a box runs into it.
  double height = 0;                 ///< Above where the box is as it stops.
  Box stopped{};
  Vec2 top{};      ///< The corner that sticks out.
  Vec2 foot{};     ///< The nearest point of the surface before it.
  Vec2 in_high{};  ///< A point just inside what owns `top`.
  Vec2 in_low{};   ///< And one just inside what owns `foot`.

  double step() const { return std::abs((top - foot)[axis_of(normal)]); }
};

/// Slides the box of `obstacles`, taken by its bounds, along the surface and into that corner. The surface
/// faces the corner's way on `axis`.
std::optional<Lip> lip_at(Obstacles obstacles, const Corner& corner, Axis axis,
                          std::optional<double> limit = {});

}  // namespace tilescope
