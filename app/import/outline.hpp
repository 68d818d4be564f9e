// Shapes drawn in a level editor, and the cells that they cover.
#pragma once

#include <functional>
#include <vector>

#include "tilescope/geometry.hpp"

namespace tilescope {

struct Outline {
  std::vector<Vec2> points;
  bool closed = true;
};

Box bounds_of(const Outline& outline);
double area_of(const Outline& outline);
/// How much of `box` the outlines cover between them, from 0 to 1, to within a few hundredths.
double covered_part(const std::vector<Outline>& outlines, const Box& box);
/// The cells that an outline may touch, for a grid with its origin at 0.
CellRange cells_around(const Outline& outline, Vec2 tile);

/// Calls `mark(cell, whole)` for the cells of `clip` that the outline fills, or only cuts. A line has no
/// area, so it only cuts.
void rasterize(const Outline& outline, Vec2 tile, const CellRange& clip,
               const std::function<void(Cell, bool)>& mark);

}  // namespace tilescope
