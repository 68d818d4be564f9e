#include "scene/shapes.hpp"

#include <fmt/format.h>

#include <set>

#include "scene/names.hpp"

namespace tilescope {
namespace {

/// A shape, with the names of its mirror images: none, on x, on y, and on both. An empty name is left out.
struct Family {
  std::array<std::string_view, 4> names;
  std::vector<Vec2> points;
  bool has_one_way = false;
};

std::vector<ShapeRef> make_stock_shapes() {
  const std::vector<Family> families{
      {{"half", "", "half-top", ""}, {{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}, true},
      {{"half-left", "half-right", "", ""}, {{0, 0}, {0.5, 0}, {0.5, 1}, {0, 1}}},
      {{"up45", "down45", "ceiling-down45", "ceiling-up45"}, {{0, 1}, {1, 0}, {1, 1}}, true},
      {{"up-low", "down-low", "ceiling-down-thin", "ceiling-up-thin"}, {{0, 1}, {1, 0.5}, {1, 1}}, true},
      {{"up-high", "down-high", "ceiling-down-thick", "ceiling-up-thick"},
       {{0, 0.5}, {1, 0}, {1, 1}, {0, 1}},
       true},
      {{"steep-up-low", "steep-down-low", "ceiling-steep-down-thick", "ceiling-steep-up-thick"},
       {{0, 1}, {0.5, 0}, {1, 0}, {1, 1}}},
      {{"steep-up-high", "steep-down-high", "ceiling-steep-down-thin", "ceiling-steep-up-thin"},
       {{0.5, 1}, {1, 0}, {1, 1}}}};
  std::vector<ShapeRef> shapes;
  for (const bool one_way : {false, true}) {
    for (const Family& family : families) {
      for (std::size_t flips = 0; flips < (!one_way ? 4U : family.has_one_way ? 2U : 0U); ++flips) {
        if (family.names[flips].empty()) continue;
        Shape shape{fmt::format("{}{}", one_way ? "one-way-" : "", family.names[flips]),
                    {{family.points, one_way}}};
        if ((flips & 1U) != 0) shape = mirrored(shape, Axis::x);
        if ((flips & 2U) != 0) shape = mirrored(shape, Axis::y);
        shapes.push_back(std::make_shared<const Shape>(std::move(shape)));
      }
    }
  }
  return shapes;
}

/// The same for two shapes with the same pieces, whatever the order of those and of their points.
auto unordered_pieces(const Shape& shape) {
  std::set<std::pair<bool, std::set<std::pair<double, double>>>> pieces;
  for (const Piece& piece : shape.pieces) {
    std::set<std::pair<double, double>> points;
    for (const Vec2 point : piece.points) points.emplace(point.x, point.y);
    pieces.emplace(piece.one_way, std::move(points));
  }
  return pieces;
}

}  // namespace

const std::vector<ShapeRef>& stock_shapes() {
  static const std::vector<ShapeRef> shapes = make_stock_shapes();
  return shapes;
}

ShapeRef stock_shape(std::string_view name) {
  const auto found = std::ranges::find(stock_shapes(), name, &Shape::name);
  return found != stock_shapes().end() ? *found : nullptr;
}

ShapeRef as_stock_or_own(Shape shape) {
  const auto pieces = unordered_pieces(shape);
  for (const ShapeRef& stock : stock_shapes()) {
    if (unordered_pieces(*stock) == pieces) return stock;
  }
  return std::make_shared<const Shape>(std::move(shape));
}

ShapeRef flipped(const Shape& shape, Axis axis) {
  Shape image = mirrored(shape, axis);
  if (unordered_pieces(image) == unordered_pieces(shape)) return std::make_shared<const Shape>(shape);
  const std::string mark = fmt::format(" (flip {})", name_of(axis));
  const std::size_t marked = image.name.find(mark);
  image.name = marked == std::string::npos ? image.name + mark : image.name.erase(marked, mark.size());
  return as_stock_or_own(std::move(image));
}

ShapeId intern(Map& map, const ShapeRef& shape) {
  const std::vector<ShapeRef>& known = map.shapes();
  const auto found =
      std::ranges::find_if(known, [&](const ShapeRef& one) { return one == shape || *one == *shape; });
  return found != known.end() ? static_cast<ShapeId>(found - known.begin() + 1) : map.add_shape(shape);
}

}  // namespace tilescope
