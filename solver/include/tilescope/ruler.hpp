// The grid lines of one axis.
#pragma once

#include "tilescope/geometry.hpp"

namespace tilescope {

/// Every look-up compares against line(), so that no two callers disagree about where a cell ends.
class Ruler {
 public:
  /// Lines `tile` pixels apart, with line 0 at `origin`. `tile` must be above 0.
  Ruler(double origin, double tile) : origin_(origin), tile_(tile), inverse_(1 / tile) {}

  /// The position of a line. Cell N lies between lines N and N + 1.
  double line(Index index) const { return origin_ + static_cast<double>(index) * tile_; }

  /// A position counted in cells. Within the limits, neither its rounding nor the slack is more than `doubt`.
  double in_cells(double position) const { return (position - origin_) * inverse_; }
  static constexpr double doubt = 0x1p-14;

  /// The cell that holds `position`; on a line, the cell after it.
  Index cell_at(double position) const {
    const Index near = nearest_line(position);
    return near - static_cast<Index>(position < line(near));
  }

  /// The cell that holds `position`; on a line, the cell before it.
  Index cell_before(double position) const {
    const Index near = nearest_line(position);
    return near - static_cast<Index>(position <= line(near));
  }

  /// The cells that the interval from `low` to `high` overlaps, at least one. Touching is not overlapping.
  Span overlapped(double low, double high) const {
    const Index first = cell_at(low);
    return {first, std::max(first, cell_before(high))};
  }

  /// In pixels, how close to a line the edge of a box counts as touching it: (wall - size) + size need not
  /// equal wall.
  double slack(double position, double size) const {
    return std::min(0x1p-50 * (std::abs(origin_) + std::abs(position) + size), size / 4);
  }

  /// The cells that a box at `position` overlaps by more than the rounding slack, at least one.
  Span covered(double position, double size) const {
    // Away from the lines, fixed-point cell numbers are enough.
    constexpr Index one = Index{1} << 20;
    constexpr auto near = static_cast<Index>(doubt * one);
    const double low = in_cells(position) * one;
    const double high = in_cells(position + size) * one;
    if (std::abs(low) + std::abs(high) < 0x1p52) {
      const Span cells{static_cast<Index>(low) + near, static_cast<Index>(high) + near};
      if (std::min(cells.first & (one - 1), cells.last & (one - 1)) > 2 * near)
        return {cells.first >> 20, cells.last >> 20};
    }
    const double margin = slack(position, size);
    return overlapped(position + margin, position + size - margin);
  }

  /// The position at which a box of `size` that moves in a direction comes to touch `cell`. There, covered()
  /// leaves that cell out.
  double flush(Index cell, double size, bool moving_positive) const {
    const double wall = line(cell + 1 - static_cast<Index>(moving_positive));
    double position = wall - size * static_cast<double>(moving_positive);
    // Only a box about as thin as the spacing of doubles here needs more.
    if (size > 0x1p-40 * (std::abs(origin_) + std::abs(wall)) || !moving_positive) return position;
    while (position + size - slack(position, size) > wall || position + slack(position, size) >= wall) {
      position = std::nextafter(position, -HUGE_VAL);
    }
    return position;
  }

  /// The index of the line that is nearest to `position`.
  Index nearest_line(double position) const {
    // The bias makes truncation round; the clamp keeps the conversion defined for any double.
    constexpr Index bias = Index{1} << 40;
    const double biased = in_cells(position) + (static_cast<double>(bias) + 0.5);
    return static_cast<Index>(std::min(std::max(0.5, biased), 2.0 * static_cast<double>(bias))) - bias;
  }

 private:
  double origin_;
  double tile_;
  double inverse_;
};

}  // namespace tilescope
