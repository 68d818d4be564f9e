// How our types appear in a failed assertion.
#pragma once

#include <iomanip>
#include <ostream>

#include "platform/path.hpp"
#include "tilescope/tilescope.hpp"

namespace tilescope {

template <class T>
requires std::is_arithmetic_v<T> std::ostream& operator<<(std::ostream& out, Pair<T> pair) {
  return out << std::setprecision(17) << "(" << pair.x << ", " << pair.y << ")";
}

inline std::ostream& operator<<(std::ostream& out, const Path& path) {
  return out << path.string();
}
inline std::ostream& operator<<(std::ostream& out, Verdict verdict) {
  return out << name_of(verdict);
}
inline std::ostream& operator<<(std::ostream& out, const Judgement& judged) {
  return out << judged.verdict << " by " << judged.by;
}
inline std::ostream& operator<<(std::ostream& out, const Step& step) {
  out << step.box.at << " size " << step.box.size << " radius " << step.box.radius << " move " << step.move;
  if (step.wanted_size) out << " wanted size " << *step.wanted_size;
  for (const Solid& solid : step.solids) {
    out << (solid.one_way ? "\none-way " : "\nsolid ") << solid.box.at << " size " << solid.box.size
        << " radius " << solid.box.radius << " move " << solid.move;
  }
  return out;
}

inline std::ostream& operator<<(std::ostream& out, const Map& map) {
  out << "tile " << map.layout().tile << " origin " << map.layout().origin << " solid outside "
      << map.layout().solid_outside;
  for (Index row = 0; row < std::min<Index>(map.size().y, 40); ++row) out << "\n" << map.row_text(row);
  for_each_cell(intersection(map.cells(), {{0, 7}, {0, 7}}), [&](Cell cell) {
    if (map.shape_id(cell) == ShapeId::none) return;
    for (const Piece& piece : map.shape_at(cell)->pieces) {
      out << "\n" << cell << (piece.one_way ? " one-way:" : ":");
      for (const Vec2 point : piece.points) out << " " << point;
    }
  });
  return out;
}

}  // namespace tilescope
