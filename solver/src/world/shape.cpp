#include "tilescope/shape.hpp"

#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

/// A turn this slight is the rounding of points that lie on one line.
constexpr double straight_turn = 1e-12;

/// Twice the area, which is positive if the points run clockwise on the screen.
double twice_area(const std::vector<Vec2>& points) {
  double sum = 0;
  for (std::size_t index = 1; index + 1 < points.size(); ++index)
    sum += cross(points[index] - points[0], points[index + 1] - points[0]);
  return sum;
}

template <class Function>
void for_each_side(const std::vector<Vec2>& points, Function visit) {
  for (std::size_t index = 0; index < points.size(); ++index)
    visit(points[index], points[(index + 1) % points.size()]);
}

bool is_convex(const std::vector<Vec2>& points) {
  const double winding = twice_area(points) > 0 ? 1 : -1;
  bool convex = true;
  for_each_side(points, [&](Vec2 from, Vec2 to) {
    for (const Vec2 point : points)
      convex = convex && winding * cross(to - from, point - from) >= -straight_turn;
  });
  return convex;
}

/// Without the points at which the outline goes straight on, so that one face is one edge.
std::vector<Vec2> corners_of(std::vector<Vec2> points) {
  for (std::size_t index = 0; index < points.size() && points.size() > 3;) {
    const Vec2 before = points[(index + points.size() - 1) % points.size()];
    const Vec2 after = points[(index + 1) % points.size()];
    if (std::abs(cross(points[index] - before, after - points[index])) > straight_turn) {
      ++index;
      continue;
    }
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
    index = 0;
  }
  return points;
}

Edge farthest_part(const std::vector<Vec2>& points, const Bounds& bounds, Direction direction) {
  const Axis axis = axis_of(direction);
  const double line = (is_positive(direction) ? bounds.high : bounds.low)[axis];
  double first = HUGE_VAL;
  double last = -HUGE_VAL;
  for (const Vec2 point : points) {
    if (point[axis] != line) continue;
    first = std::min(first, point[other(axis)]);
    last = std::max(last, point[other(axis)]);
  }
  return {oriented(axis, line, first), oriented(axis, line, last), unit_vector(direction)};
}

/// The first of up, right, down and left that lies clockwise of `normal`.
Vec2 next_flat_normal(Vec2 normal) {
  if (normal.x >= 0 && normal.y < 0) return unit_vector(Direction::right);
  if (normal.x > 0) return unit_vector(Direction::down);
  return unit_vector(normal.y > 0 ? Direction::left : Direction::up);
}

/// `sides` run clockwise, each from its `from`.
std::vector<Turn> turns_between(const std::vector<Edge>& sides) {
  std::vector<Turn> turns;
  for (std::size_t index = 0; index < sides.size(); ++index) {
    const Edge& next = sides[(index + 1) % sides.size()];
    for (Vec2 from = sides[index].normal; cross(from, next.normal) > 0; from = turns.back().to) {
      const Vec2 flat = next_flat_normal(from);
      turns.push_back({next.from, from, cross(flat, next.normal) > 0 ? flat : next.normal});
    }
  }
  return turns;
}

}  // namespace

std::string piece_problem(const Piece& piece) {
  const std::vector<Vec2>& points = piece.points;
  if (points.size() < 3 || points.size() > limits::piece_points)
    return "a piece has 3 to 16 points, not " + std::to_string(points.size());
  for (const Vec2 point : points) {
    if (!(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1))
      return "a piece's points are fractions of the cell, from 0 to 1";
  }
  if (!is_convex(points))
    return "a piece must be convex, with its points in order; split a hollow outline into several pieces";
  return std::abs(twice_area(points)) > straight_turn ? "" : "a piece needs some area";
}

std::string shape_problem(const Shape& shape) {
  if (shape.pieces.empty() || shape.pieces.size() > limits::shape_pieces)
    return "a shape has 1 to 64 pieces, not " + std::to_string(shape.pieces.size());
  for (const Piece& piece : shape.pieces) {
    if (std::string problem = piece_problem(piece); !problem.empty()) return problem;
  }
  return {};
}

Piece rectangle_piece(Vec2 low, Vec2 high, bool one_way) {
  return {{low, {high.x, low.y}, high, {low.x, high.y}}, one_way};
}

bool is_rectangle(const Piece& piece) {
  bool upright = true;
  for_each_side(piece.points, [&](Vec2 from, Vec2 to) { upright = upright && !is_slope(to - from); });
  return upright;
}

bool is_rectangular(const Shape& shape) {
  return std::all_of(shape.pieces.begin(), shape.pieces.end(), is_rectangle);
}

Shape mirrored(Shape shape, Axis axis) {
  for (Piece& piece : shape.pieces) {
    for (Vec2& point : piece.points) point[axis] = 1 - point[axis];
  }
  return shape;
}

ScaledPiece scaled(const Piece& piece, Vec2 tile) {
  std::vector<Vec2> points = corners_of(piece.points);
  if (twice_area(points) < 0) std::reverse(points.begin(), points.end());
  for (Vec2& point : points) point = {point.x * tile.x, point.y * tile.y};
  ScaledPiece result{{points[0], points[0]}, {}, piece.one_way};
  for (const Vec2 point : points) result.bounds = hull(result.bounds, point);
  for (const Direction direction : directions)
    result.edges.push_back(farthest_part(points, result.bounds, direction));
  std::vector<Edge> sides;
  for_each_side(points, [&](Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    // A side as short as rounding has no direction to speak of.
    if (longest(along) < straight_turn * longest(tile)) return;
    const Vec2 normal = Vec2{along.y, -along.x} / straight_length(along);
    sides.push_back({from, to, normal});
    if (is_slope(along)) result.edges.push_back(along.x > 0 ? sides.back() : Edge{to, from, normal});
  });
  result.turns = turns_between(sides);
  return result;
}

}  // namespace tilescope
