// How our types appear in a failed assertion.
#pragma once

#include <iomanip>
#include <ostream>

#include "tilescope/tilescope.hpp"

namespace tilescope {

template <class T>
requires std::is_arithmetic_v<T> std::ostream& operator<<(std::ostream& out, Pair<T> pair) {
  return out << std::setprecision(17) << "(" << pair.x << ", " << pair.y << ")";
}

inline std::ostream& operator<<(std::ostream& out, Verdict verdict) {
  return out << name_of(verdict);
}
inline std::ostream& operator<<(std::ostream& out, const Judgement& judged) {
  return out << judged.verdict << " by " << judged.by;
}
inline std::ostream& operator<<(std::ostream& out, const Step& step) {
  return out << step.box.at << " size " << step.box.size << " move " << step.move;
}

inline std::ostream& operator<<(std::ostream& out, const Map& map) {
  out << "tile " << map.layout().tile << " origin " << map.layout().origin << " solid outside "
      << map.layout().solid_outside;
  for (Index row = 0; row < std::min<Index>(map.size().y, 40); ++row) out << "\n" << map.row_text(row);
  return out;
}

}  // namespace tilescope
