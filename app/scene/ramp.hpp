// A straight ramp at any gradient, cut into cells.
#pragma once

#include <vector>

#include "scene/map_versions.hpp"

namespace tilescope {

/// Points are whole multiples of this part of a cell, so that neighbours meet with no lip.
inline constexpr Index parts_of_cell = 3840;

enum class RampKind : std::uint8_t {
  floor,    ///< Filled below its line, down to the row of its lower end.
  ceiling,  ///< Filled above it likewise.
  one_way   ///< Only the cells that its line crosses.
};

/// An end of a ramp, on an upright grid line.
struct RampEnd {
  Index column = 0;  ///< The one to the right of that line.
  double row = 0;    ///< In cells from the map's top.
};

/// The edits that lay it. A cell gets a stock shape where one fits. Ends on the same line give none.
std::vector<CellEdit> ramp_edits(RampEnd from, RampEnd to, RampKind kind);

/// The same on a map. Where the line runs through walls, those on its open side are cleared too, as far as
/// the row of its farther end, so that none is left hanging.
std::vector<CellEdit> ramp_edits(const Map& map, RampEnd from, RampEnd to, RampKind kind);

}  // namespace tilescope
