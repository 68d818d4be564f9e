#include "geometry/outline.hpp"

#include <numbers>

#include "tilescope/shape.hpp"

namespace tilescope {

Outline rectangle_outline(const Box& box) {
  return {rectangle_piece(box.at, box.end()).points};
}

Outline rounded_outline(const Box& box, Vec2 radius, double tile) {
  // A chord over the angle a lies r a^2 / 8 inside its arc.
  const double widest_angle = std::sqrt(8 * tile / 1024 / std::max(longest(radius), tile / 1024));
  const double quarter = std::numbers::pi / 2;
  const int chords = static_cast<int>(std::clamp(std::ceil(quarter / widest_angle), 2.0, 63.0));
  const Outline centers = rectangle_outline(grown(box, Vec2{} - radius));
  Outline outline;
  outline.is_capsule = radius == Vec2{1, 1} * largest_radius(box.size);
  for (int corner = 0; const Vec2 center : centers.points) {
    for (int chord = 0; chord <= chords; ++chord) {
      const Vec2 arm = rotation(quarter * (corner + 2 + static_cast<double>(chord) / chords)).x;
      outline.points.push_back(center + scaling(radius)(arm));
    }
    ++corner;
  }
  return outline;
}

Outline capsule_outline(const Box& box, double tile) {
  return rounded_outline(box, Vec2{1, 1} * largest_radius(box.size), tile);
}

Outlines transformed(Outlines outlines, const Transform& transform) {
  for (Outline& outline : outlines) {
    for (Vec2& point : outline.points) point = transform(point);
  }
  return outlines;
}

Outlines divided(Outlines outlines, Vec2 size) {
  for (Outline& outline : outlines) {
    for (Vec2& point : outline.points) point = divided(point, size);
  }
  return outlines;
}

bool all_one_way(const Outlines& outlines) {
  return !outlines.empty() && std::ranges::all_of(outlines, &Outline::one_way);
}

void leave_one_way_to_choice(Outlines& outlines) {
  if (!all_one_way(outlines)) return;
  for (Outline& outline : outlines) outline.one_way = false;
}

Bounds bounds_of_points(const std::vector<Vec2>& points) {
  Bounds bounds{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  for (const Vec2 point : points) bounds = hull(bounds, point);
  return bounds;
}

Box bounds_of(const Outlines& outlines) {
  Bounds bounds = bounds_of_points({});
  for (const Outline& outline : outlines) bounds = hull(bounds, bounds_of_points(outline.points));
  return box_of(bounds);
}

double signed_area(const std::vector<Vec2>& points) {
  double twice = 0;
  for (std::size_t index = 1; index + 1 < points.size(); ++index)
    twice += cross(points[index] - points[0], points[index + 1] - points[0]);
  return twice / 2;
}

std::optional<Box> as_rectangle(const Outline& outline) {
  if (!outline.closed || outline.points.size() < 4) return std::nullopt;
  const Box bounds = box_of(bounds_of_points(outline.points));
  const double area = bounds.size.x * bounds.size.y;
  const bool fills = area > 0 && std::abs(std::abs(signed_area(outline.points)) - area) <= 1e-9 * area;
  return fills ? std::optional(bounds) : std::nullopt;
}

std::optional<Box> as_box(const Outline& outline) {
  if (!outline.is_capsule) return as_rectangle(outline);
  Box box = box_of(bounds_of_points(outline.points));
  box.radius = largest_radius(box.size);
  const Bounds axis = bounds_of(grown(box, Vec2{1, 1} * -box.radius));
  const auto is_on_rim = [&](Vec2 point) {
    const Vec2 arm = per_axis([&](Axis along) {
      return std::max({axis.low[along] - point[along], point[along] - axis.high[along], 0.0});
    });
    return std::abs(straight_length(arm) - box.radius) <= box.radius / 100;
  };
  return box.radius > 0 && std::ranges::all_of(outline.points, is_on_rim) ? std::optional(box) : std::nullopt;
}

Box body_of(const Outlines& outlines) {
  Box box = bounds_of(outlines);
  if (outlines.size() == 1) box.radius = as_box(outlines[0]).value_or(box).radius;
  return box;
}

double distance_to(const Outline& outline, Vec2 point) {
  double nearest = HUGE_VAL;
  bool is_inside = false;
  for (std::size_t index = outline.closed ? 0 : 1; index < outline.points.size(); ++index) {
    const Vec2 from = outline.points[(index + outline.points.size() - 1) % outline.points.size()];
    const Vec2 to = outline.points[index];
    nearest = std::min(nearest, straight_length(nearest_on_segment(from, to, point) - point));
    if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
      is_inside = !is_inside;
  }
  return is_inside && outline.closed ? 0 : nearest;
}

}  // namespace tilescope
