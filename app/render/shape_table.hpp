// A map's shapes as the rows of numbers that shapes.glsl reads.
#pragma once

#include <array>
#include <vector>

#include "tilescope/shape.hpp"

namespace tilescope {

using TableEntry = std::array<float, 4>;

/// The entry at a shape's id has the places where its own entries begin and end. Those are, for each piece,
/// its count of edges, whether it is one-way and whether it is a mere line, and then the two ends of each
/// edge, clockwise.
std::vector<TableEntry> shape_table(const std::vector<ShapeRef>& shapes);

/// The points of a piece, clockwise on the screen.
std::vector<Vec2> clockwise_points(const Piece& piece);

}  // namespace tilescope
