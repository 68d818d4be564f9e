// What the map's shader does not draw: solids, single shapes, and the thumbnails of galleries.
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

// thumbnail.cpp

/// The start, the target and the result together.
Box event_area(const Frame& frame);
/// Fills the pen's area. It needs no texture, and its cost does not grow with the map. `evidence` may be
/// null.
void draw_thumbnail(const Pen& pen, const Map& map, const Frame& frame, const Evidence* evidence);
/// The same for a place where no box has moved: the tiles around it, with a mark on the spot.
void draw_thumbnail(const Pen& pen, const Map& map, Vec2 spot);

}  // namespace tilescope
