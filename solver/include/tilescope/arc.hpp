// The rounded corners of obstacles.
#pragma once

#include <optional>

#include "tilescope/geometry.hpp"

namespace tilescope {

/// A stretch of a circle within one quadrant. It runs clockwise, from one unit normal to another.
struct Arc {
  Vec2 center;
  double radius = 0;
  Vec2 from;
  Vec2 to;

  Vec2 point(Vec2 normal) const { return center + normal * radius; }
  Bounds bounds() const { return bounds_of(point(from), point(to)); }
  /// Whether an offset from the center points between its ends.
  bool spans(Vec2 offset) const { return cross(from, offset) > 0 && cross(offset, to) > 0; }
  /// The length of the straight line between its ends.
  double chord() const { return radius * straight_length(to - from); }

  /// A place on the arc is counted by the share of the chord that lies before its normal, from 0 to 1. That
  /// needs no angles, whose last bits differ between platforms.
  Vec2 normal_at(double share) const {
    if (share <= 0 || share >= 1) return share <= 0 ? from : to;
    const Vec2 offset = from + (to - from) * share;
    return offset / straight_length(offset);
  }
  /// For an offset that the arc spans.
  double share_of(Vec2 offset) const {
    return cross(from, offset) / (cross(from, offset) + cross(offset, to));
  }
  Arc part(double first, double last) const { return {center, radius, normal_at(first), normal_at(last)}; }
  /// The normal in the arc's quadrant that has `value`, from -1 to 1, on `axis`.
  Vec2 normal_with(Axis axis, double value) const {
    const double across = std::sqrt(std::max(0.0, (1 - value) * (1 + value)));
    return oriented(axis, value, std::copysign(across, (from + to)[other(axis)]));
  }
};

/// The part of `arc` that lies within `area`, if any.
std::optional<Arc> clipped(const Arc& arc, const Bounds& area);

/// The radius that counts. A smaller one than this leaves too few bits to tell a direction by.
constexpr double corner_radius(const Box& box) {
  const double largest = largest_radius(box.size);
  return box.radius > 0x1p-16 * largest ? std::min(box.radius, largest) : 0;
}

}  // namespace tilescope
