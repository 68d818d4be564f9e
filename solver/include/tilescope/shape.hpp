// What fills a cell in part: half tiles, slopes and thin platforms.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tilescope/geometry.hpp"

namespace tilescope {

/// A convex polygon in fractions of its cell, in either winding.
struct Piece {
  std::vector<Vec2> points;
  bool one_way = false;  ///< Only its floors block, and only from above.

  friend bool operator==(const Piece&, const Piece&) = default;
};

/// The pieces may overlap.
struct Shape {
  std::string name;
  std::vector<Piece> pieces;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// Maps and their copies share their shapes.
using ShapeRef = std::shared_ptr<const Shape>;

/// A shape of one map. They count from 1.
enum class ShapeId : std::uint16_t { none };

/// Why a map would refuse it, or an empty text.
std::string piece_problem(const Piece& piece);
std::string shape_problem(const Shape& shape);

/// The piece that fills its cell from `low` to `high`.
Piece rectangle_piece(Vec2 low, Vec2 high, bool one_way = false);
/// Whether no edge of it is slanted.
bool is_rectangle(const Piece& piece);
/// Whether all its pieces are rectangles.
bool is_rectangular(const Shape& shape);
/// Flipped within its cell, so that coordinates on `axis` run the other way. The name stays.
Shape mirrored(Shape shape, Axis axis);

/// A straight stretch of an outline. `from` is its left end, or its top end if it is upright.
struct Edge {
  Vec2 from;
  Vec2 to;
  Vec2 normal;  ///< It points outward, and is 1 long in a straight line.
};

/// Whether a face with this normal is parallel to neither axis.
constexpr bool is_slope(Vec2 normal) {
  return normal.x != 0 && normal.y != 0;
}
/// Rise over run.
inline double gradient_of(Vec2 normal) {
  return std::abs(normal.x / normal.y);
}
/// Whether it is a floor with a gradient of at most `walk`. The 1/64 allows for rounded points.
inline bool is_walkable(Vec2 normal, double walk) {
  return normal.y < 0 && std::abs(normal.x) <= (walk + 1.0 / 64) * -normal.y;
}
/// The side of a box that such a face blocks. Floors and ceilings that are too steep to walk are walls.
inline Direction side_blocked_by(Vec2 normal, double walk) {
  const Axis axis = is_walkable({normal.x, -std::abs(normal.y)}, walk) ? Axis::y : Axis::x;
  return direction_on(axis, normal[axis] < 0);
}
/// The y of the edge's line at `x`. The edge must not be upright.
inline double height_at(const Edge& edge, double x) {
  if (edge.normal.x == 0) return edge.from.y;
  return edge.from.y + (x - edge.from.x) * ((edge.to.y - edge.from.y) / (edge.to.x - edge.from.x));
}

/// A point at which an outline turns clockwise, from one normal to the next, within one quadrant.
struct Turn {
  Vec2 point;
  Vec2 from;
  Vec2 to;
};

/// A piece in pixels from its cell's top-left corner.
struct ScaledPiece {
  Bounds bounds;
  /// First its farthest part in each Direction, which may be a single point, and then its slopes.
  std::vector<Edge> edges;
  bool one_way = false;
  std::vector<Turn> turns{};

  bool has_slope() const { return edges.size() > directions.size(); }
};

inline bool has_slope(std::span<const ScaledPiece> pieces) {
  return std::any_of(pieces.begin(), pieces.end(),
                     [](const ScaledPiece& piece) { return piece.has_slope(); });
}

/// `piece` must have no problem.
ScaledPiece scaled(const Piece& piece, Vec2 tile);

}  // namespace tilescope
