// The faces of tiles around a box. A face that lies against another wall is buried, and is never found.
#pragma once

#include "tilescope/map.hpp"

namespace tilescope {

struct FaceSearch {
  Direction side = Direction::down;  ///< The side of the box that looks at the face.
  double least_gap = 0;              ///< In pixels from that side. A negative gap is inside the box.
  double most_gap = 0;
  double margin = 0;    ///< How far beside the box the face may lie. Below 0, how far they must overlap.
  bool one_way = true;  ///< Whether the tops of one-way tiles count.
};

struct Face {
  Cell cell;
  double gap = 0;
};

/// The exposed face with the least gap, and of several in a line the leftmost or highest; or nothing.
std::optional<Face> first_face(const Map& map, const Box& box, const FaceSearch& search);

/// How far `side` of the box is from the face of `cell` that looks at it. It is negative past that face.
inline double gap_to(const Map& map, const Box& box, Direction side, Cell cell) {
  const Axis axis = axis_of(side);
  const Ruler& ruler = map.ruler(axis);
  return is_positive(side) ? ruler.line(cell[axis]) - box.end()[axis]
                           : box.at[axis] - ruler.line(cell[axis] + 1);
}

}  // namespace tilescope
