// The shapes that come with the program, and what it does with any shape.
#pragma once

#include "tilescope/map.hpp"

namespace tilescope {

/// Halves, slopes of 45 degrees, 2:1 and 1:2, their ceilings, and one-way forms. The scene file's page names
/// them.
const std::vector<ShapeRef>& stock_shapes();
/// Null if there is none of that name.
ShapeRef stock_shape(std::string_view name);
/// The stock shape with these pieces if there is one, and else `shape`.
ShapeRef as_stock_or_own(Shape shape);
/// Its mirror image, with a name to match.
ShapeRef flipped(const Shape& shape, Axis axis);

/// The id of `shape` in `map`, to which it is added if need be. None if the map has its limit of shapes.
ShapeId intern(Map& map, const ShapeRef& shape);

}  // namespace tilescope
