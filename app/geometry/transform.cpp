#include "geometry/transform.hpp"

#include "geometry/angles.hpp"

namespace tilescope {

Transform Transform::operator*(const Transform& inner) const {
  const Transform linear{x, y};
  return {linear(inner.x), linear(inner.y), (*this)(inner.origin)};
}

Transform translation(Vec2 by) {
  return {.origin = by};
}

Transform scaling(Vec2 by) {
  return {{by.x, 0}, {0, by.y}};
}

Transform rotation(double radians) {
  Vec2 x{std::cos(radians), std::sin(radians)};
  if (std::abs(x.x * x.y) < 2e-5) x = {std::round(x.x), std::round(x.y)};
  return {x, {-x.y, x.x}};
}

Transform rotation_in_degrees(double degrees) {
  return rotation(to_radians(degrees));
}

Transform onto(const Box& box) {
  return translation(box.at) * scaling(box.size);
}

Transform out_of(const Box& box) {
  return scaling({1 / box.size.x, 1 / box.size.y}) * translation(Vec2{} - box.at);
}

Transform inverse(const Transform& transform) {
  const auto& [x, y, origin] = transform;
  const double area = cross(x, y);
  return Transform{Vec2{y.y, -x.y} / area, Vec2{-y.x, x.x} / area} * translation(Vec2{} - origin);
}

Transform flipping(bool flip_x, bool flip_y, bool transpose) {
  const Vec2 corner{flip_x ? 1.0 : 0.0, flip_y ? 1.0 : 0.0};
  return onto({corner, Vec2{1, 1} - corner * 2}) * (transpose ? Transform{{0, 1}, {1, 0}} : Transform());
}

bool keeps_axes(const Transform& transform) {
  return (transform.x.y == 0 && transform.y.x == 0) || (transform.x.x == 0 && transform.y.y == 0);
}

Box bounds_of(const Transform& transform, const Box& box) {
  return box_of(hull(bounds_of(transform(box.at), transform(box.end())),
                     bounds_of(transform({box.end().x, box.at.y}), transform({box.at.x, box.end().y}))));
}

}  // namespace tilescope
