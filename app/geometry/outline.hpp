// Shapes as a level editor draws them: hollow or crossed polygons, curves and lines.
#pragma once

#include <optional>
#include <vector>

#include "geometry/transform.hpp"

namespace tilescope {

struct Outline {
  std::vector<Vec2> points;
  bool closed = true;  ///< Else it is a line, with nothing inside.
  bool one_way = false;
  bool is_capsule =
      false;  ///< It was made as a circle or a capsule, and may since have been stretched or turned.
};

using Outlines = std::vector<Outline>;

inline constexpr Box unit_square{{0, 0}, {1, 1}};

Outline rectangle_outline(const Box& box);
/// `box` with its corners rounded: an ellipse if `radius` is half its size. The polygon stays within a
/// thousandth of `tile` of the curve, up to 256 points.
Outline rounded_outline(const Box& box, Vec2 radius, double tile);
Outline capsule_outline(const Box& box, double tile);
Outlines transformed(Outlines outlines, const Transform& transform);

/// In units of `size`. Unlike a transform it divides, so that whole pixels stay exact.
Outlines divided(Outlines outlines, Vec2 size);
/// Whether there are some, and all are one-way.
bool all_one_way(const Outlines& outlines);
/// If all are one-way, they lose the mark, so that the user can choose to make them solid.
void leave_one_way_to_choice(Outlines& outlines);

/// With no points, `low` is past `high`.
Bounds bounds_of_points(const std::vector<Vec2>& points);
/// `outlines` must have a point.
Box bounds_of(const Outlines& outlines);
/// Positive if the points run clockwise on the screen.
double signed_area(const std::vector<Vec2>& points);
/// Nothing unless it is an upright rectangle with some area.
std::optional<Box> as_rectangle(const Outline& outline);
/// The same, and also a circle, or a capsule that stands or lies.
std::optional<Box> as_box(const Outline& outline);
/// Their bounds, with the radius if they are one such box. `outlines` must have a point.
Box body_of(const Outlines& outlines);

/// It is 0 inside.
double distance_to(const Outline& outline, Vec2 point);

inline Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
  if (from == to) return from;
  return from + (to - from) * std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
}

}  // namespace tilescope
