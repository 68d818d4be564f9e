#include "levels/named_shapes.hpp"

#include <bitset>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "geometry/convex.hpp"
#include "scene/shapes.hpp"

namespace tilescope {
namespace {

constexpr std::size_t mask_side = 24;
using Mask = std::bitset<mask_side * mask_side>;

template <class Function>
Mask mask_of(Function is_filled) {
  Mask mask;
  for (std::size_t bit = 0; bit < mask.size(); ++bit) {
    const std::size_t row = bit / mask_side;
    mask[bit] = is_filled(Vec2{static_cast<double>(bit % mask_side) + 0.5, static_cast<double>(row) + 0.5} /
                          mask_side);
  }
  return mask;
}

/// Of a shape with one piece.
Mask mask_of_shape(const ShapeRef& shape) {
  const Polygon corners = convex_hull(shape->pieces[0].points);
  return mask_of([&](Vec2 point) {
    for (Vec2 from = corners.back(); const Vec2 to : corners) {
      if (cross(to - from, point - from) < 0) return false;
      from = to;
    }
    return true;
  });
}

/// From 0 to 1, as "0.25" or "1/4".
std::optional<double> parse_height(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const double below = parts.size() == 1 ? 1 : parse_number(parts.back()).value_or(0);
  const double height =
      parts.size() <= 2 && below > 0 ? parse_number(parts.front()).value_or(-1) / below : -1;
  return height >= 0 && height <= 1 ? std::optional(height) : std::nullopt;
}

std::vector<ShapeRef> make_usual_shapes() {
  std::vector<ShapeRef> shapes = stock_shapes();
  std::erase_if(shapes, [](const ShapeRef& shape) { return shape->pieces[0].one_way; });
  for (const char* steps : {"0 1/4 1/2 3/4 1", "0 1/3 2/3 1"}) {
    const std::vector<std::string_view> heights = words_of(steps);
    const auto add = [&](std::size_t left, std::size_t right) {
      const ShapeRef shape = shape_named(fmt::format("{}:{}", heights[left], heights[right]));
      if (!stock_shape(shape->name)) shapes.push_back(shape);
    };
    for (std::size_t step = 1; step < heights.size(); ++step) add(step - 1, step);
    for (std::size_t step = heights.size() - 1; step > 0; --step) add(step, step - 1);
    for (std::size_t step = 1; step + 1 < heights.size(); ++step) add(step, step);
  }
  return shapes;
}

}  // namespace

ShapeRef shape_named(const std::string& name) {
  const std::vector<std::string_view> sides = split(name, ':');
  if (sides.size() != 2) return stock_shape(name);
  const std::optional<double> left = parse_height(sides[0]);
  const std::optional<double> right = parse_height(sides[1]);
  if (!left || !right) return nullptr;
  const Shape floor{name, {{convex_hull({{0, 1 - *left}, {1, 1 - *right}, {1, 1}, {0, 1}})}}};
  return shape_problem(floor).empty() ? as_stock_or_own(floor) : nullptr;
}

const std::vector<ShapeRef>& usual_shapes() {
  static const std::vector<ShapeRef> shapes = make_usual_shapes();
  return shapes;
}

ShapeRef shape_like(const TilePicture& picture) {
  const std::optional<Box> patch = patch_of(picture);
  if (!patch) return nullptr;
  static const std::vector<Mask> masks = mapped(usual_shapes(), mask_of_shape);
  const Mask opaque = mask_of([&](Vec2 point) { return colour_at(picture, *patch, point)[3] >= 32; });
  const auto misfit = [&](const Mask& mask) { return (mask ^ opaque).count(); };
  const auto best = std::ranges::min_element(masks, {}, misfit);
  // It must also be much nearer to that shape than to a whole tile or an empty one.
  const std::size_t nearest_plain = std::min(opaque.count(), (~opaque).count());
  const bool is_close = misfit(*best) <= opaque.size() / 12 && 3 * misfit(*best) < nearest_plain;
  return is_close ? usual_shapes()[static_cast<std::size_t>(best - masks.begin())] : nullptr;
}

}  // namespace tilescope
