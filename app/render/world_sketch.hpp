// Solids, and single shapes where the map's shader does not draw them.
#pragma once

#include "render/sketch.hpp"
#include "scene/solids.hpp"

namespace tilescope {

/// Its outline must be convex. `cell` is on the screen.
void fill_piece(const Pen& pen, const Box& cell, const Piece& piece, Colour colour);
void outline_piece(const Pen& pen, const Box& cell, const Piece& piece, const LineStyle& ink);
/// In the colours that it has in a map.
void draw_shape(const Pen& pen, const Box& cell, const Shape& shape);

/// Where its move ends. One that moves has its start dotted, and an arrow.
void draw_solid(const Sketch& sketch, const Solid& solid);
/// The way that its center takes, and its place at each turn.
void draw_solid_path(const Sketch& sketch, const SceneSolid& solid, Colour colour);
/// Those in view on a frame counted from 1, with their paths.
void draw_solids(Sketch& sketch, const SceneSolids& solids, std::size_t frame);

}  // namespace tilescope
