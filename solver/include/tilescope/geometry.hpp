// Plain geometry. x grows right and y grows down; units are called pixels.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>

namespace tilescope {

enum class Axis : std::uint8_t { x, y };
inline constexpr std::array<Axis, 2> axes{Axis::x, Axis::y};

/// y for x, and x for y.
constexpr Axis other(Axis axis) {
  return axis == Axis::x ? Axis::y : Axis::x;
}

/// One value per axis, so that x and y logic is written once.
template <class T>
struct Pair {
  T x{};
  T y{};

  constexpr T& operator[](Axis axis) { return axis == Axis::x ? x : y; }
  constexpr const T& operator[](Axis axis) const { return axis == Axis::x ? x : y; }
  friend constexpr bool operator==(const Pair&, const Pair&) = default;
  friend constexpr Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Pair operator*(Pair a, T factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Pair operator/(Pair a, T divisor) { return {a.x / divisor, a.y / divisor}; }
};

/// The pair of `value_on(Axis::x)` and `value_on(Axis::y)`, called in that order.
template <class Function>
constexpr auto per_axis(Function value_on) {
  return Pair<decltype(value_on(Axis::x))>{value_on(Axis::x), value_on(Axis::y)};
}

/// The pair that has `along` on `axis` and `across` on the other one.
template <class T>
constexpr Pair<T> oriented(Axis axis, T along, T across) {
  return axis == Axis::x ? Pair<T>{along, across} : Pair<T>{across, along};
}

/// A position, size or move, in pixels.
using Vec2 = Pair<double>;
using Index = std::int64_t;
/// A column and a row, from 0 at the map's top-left cell. It may lie outside the map.
using Cell = Pair<Index>;

/// |x| + |y|, the measure of every distance in Tilescope.
inline double length(Vec2 v) {
  return std::abs(v.x) + std::abs(v.y);
}
/// The length in a straight line.
inline double straight_length(Vec2 v) {
  return std::sqrt(v.x * v.x + v.y * v.y);
}
/// The larger of |x| and |y|.
inline double longest(Vec2 v) {
  return std::max(std::abs(v.x), std::abs(v.y));
}
/// Whether neither part is NaN or infinite.
inline bool is_finite(Vec2 v) {
  return std::isfinite(v.x) && std::isfinite(v.y);
}

constexpr double dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}
/// Positive if `b` points clockwise of `a` on the screen.
constexpr double cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}

/// With a radius it is a rounded box, a capsule or a circle, and `at` and `size` are its bounds.
struct Box {
  Vec2 at;  ///< The top-left corner.
  Vec2 size;
  double radius = 0;  ///< Of its corners, from 0 to largest_radius().

  /// The bottom-right corner.
  constexpr Vec2 end() const { return at + size; }
  /// The point halfway between the corners.
  constexpr Vec2 center() const { return at + size / 2; }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Half the shorter side, which makes a capsule or a circle.
constexpr double largest_radius(Vec2 size) {
  return std::min(size.x, size.y) / 2;
}
/// The same box at another place.
constexpr Box placed_at(const Box& box, Vec2 at) {
  return {at, box.size, box.radius};
}
/// The box of that size at the same place, with as much of the radius as fits.
constexpr Box with_size(const Box& box, Vec2 size) {
  return {box.at, size, std::max(0.0, std::min(box.radius, largest_radius(size)))};
}

// The next four take a box by its bounds, and give plain boxes.

/// The shared part of two boxes. A side of it is zero or less if they do not overlap.
constexpr Box intersection(const Box& a, const Box& b) {
  const Vec2 at = per_axis([&](Axis axis) { return std::max(a.at[axis], b.at[axis]); });
  return {at, per_axis([&](Axis axis) { return std::min(a.end()[axis], b.end()[axis]) - at[axis]; })};
}

/// Whether the boxes share some area. Touching is not overlapping.
constexpr bool overlaps(const Box& a, const Box& b) {
  const Vec2 shared = intersection(a, b).size;
  return shared.x > 0 && shared.y > 0;
}

/// The smallest box that holds both.
constexpr Box hull(const Box& a, const Box& b) {
  const Vec2 at = per_axis([&](Axis axis) { return std::min(a.at[axis], b.at[axis]); });
  return {at, per_axis([&](Axis axis) { return std::max(a.end()[axis], b.end()[axis]) - at[axis]; })};
}

/// With `margin` added on every side. A negative margin shrinks it.
constexpr Box grown(const Box& box, Vec2 margin) {
  return {box.at - margin, box.size + margin * 2};
}

/// The box less `inset` on every side. A round one stays round.
constexpr Box shrunk(const Box& box, Vec2 inset) {
  const Box inner = grown(box, inset * -1);
  return with_size({inner.at, {}, box.radius - std::min(inset.x, inset.y)}, inner.size);
}

/// A rectangle by its corners, for where a Box's far edges would round. It may have no area.
struct Bounds {
  Vec2 low;
  Vec2 high;

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

constexpr Bounds bounds_of(const Box& box) {
  return {box.at, box.end()};
}
constexpr Box box_of(const Bounds& bounds) {
  return {bounds.low, bounds.high - bounds.low};
}

// These four are templates so that a call with bare braces still means the function for a Box.
template <std::same_as<Bounds> Same>
constexpr Bounds hull(const Same& a, const Same& b) {
  return {per_axis([&](Axis axis) { return std::min(a.low[axis], b.low[axis]); }),
          per_axis([&](Axis axis) { return std::max(a.high[axis], b.high[axis]); })};
}
template <std::same_as<Bounds> Same>
constexpr Bounds hull(const Same& bounds, Vec2 point) {
  return hull(bounds, Bounds{point, point});
}
template <std::same_as<Bounds> Same>
constexpr Bounds intersection(const Same& a, const Same& b) {
  return {per_axis([&](Axis axis) { return std::max(a.low[axis], b.low[axis]); }),
          per_axis([&](Axis axis) { return std::min(a.high[axis], b.high[axis]); })};
}
template <std::same_as<Bounds> Same>
constexpr Bounds grown(const Same& bounds, Vec2 margin) {
  return {bounds.low - margin, bounds.high + margin};
}

/// The rectangle that two points span.
constexpr Bounds bounds_of(Vec2 a, Vec2 b) {
  return hull(Bounds{a, a}, b);
}
/// Whether they share a point, if only on their edges.
constexpr bool touches(const Bounds& a, const Bounds& b) {
  return std::max(std::max(a.low.x - b.high.x, b.low.x - a.high.x),
                  std::max(a.low.y - b.high.y, b.low.y - a.high.y)) <= 0;
}

/// Cell indices on one axis, both ends included.
struct Span {
  Index first = 0;
  Index last = -1;

  /// How many cells it has; 0 if `last` is before `first`.
  constexpr Index count() const { return std::max<Index>(0, last - first + 1); }
  friend constexpr bool operator==(const Span&, const Span&) = default;
};

/// A rectangle of cells. The default one is empty.
using CellRange = Pair<Span>;

/// The range of that one cell.
constexpr CellRange range_of(Cell cell) {
  return {{cell.x, cell.x}, {cell.y, cell.y}};
}
/// Its top-left cell.
constexpr Cell first_cell(const CellRange& range) {
  return {range.x.first, range.y.first};
}
/// Its counts of columns and rows.
constexpr Cell size_of(const CellRange& range) {
  return {range.x.count(), range.y.count()};
}
/// Whether it has no cell.
constexpr bool is_empty(const CellRange& range) {
  return range.x.count() == 0 || range.y.count() == 0;
}

/// Whether `cell` is one of its cells.
constexpr bool contains(const CellRange& range, Cell cell) {
  return cell.x >= range.x.first && cell.x <= range.x.last && cell.y >= range.y.first &&
         cell.y <= range.y.last;
}

/// The smallest span that holds both. Neither may be empty.
constexpr Span hull(Span a, Span b) {
  return {std::min(a.first, b.first), std::max(a.last, b.last)};
}

/// The smallest range that holds both. An empty one adds nothing.
constexpr CellRange hull(const CellRange& a, const CellRange& b) {
  if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
  return {hull(a.x, b.x), hull(a.y, b.y)};
}

/// The cells that are in both, which may be none.
constexpr CellRange intersection(const CellRange& a, const CellRange& b) {
  return per_axis([&](Axis axis) {
    return Span{std::max(a[axis].first, b[axis].first), std::min(a[axis].last, b[axis].last)};
  });
}

/// With `margin` more cells on every side.
constexpr CellRange grown(const CellRange& range, Index margin) {
  return per_axis([&](Axis axis) { return Span{range[axis].first - margin, range[axis].last + margin}; });
}

/// Moved by that many columns and rows.
constexpr CellRange shifted(const CellRange& range, Cell by) {
  return per_axis([&](Axis axis) { return Span{range[axis].first + by[axis], range[axis].last + by[axis]}; });
}

/// Calls `visit(Cell)` for every cell, row by row from the top, and each row from the left.
template <class Function>
constexpr void for_each_cell(const CellRange& range, Function visit) {
  for (Index row = range.y.first; row <= range.y.last; ++row) {
    for (Index col = range.x.first; col <= range.x.last; ++col) visit(Cell{col, row});
  }
}

enum class Direction : std::uint8_t { up, down, left, right };
inline constexpr std::array<Direction, 4> directions{Direction::up, Direction::down, Direction::left,
                                                     Direction::right};

/// y for up and down, and x for left and right.
constexpr Axis axis_of(Direction direction) {
  return direction == Direction::up || direction == Direction::down ? Axis::y : Axis::x;
}
/// True for down and right, in which coordinates grow.
constexpr bool is_positive(Direction direction) {
  return (static_cast<unsigned>(direction) & 1U) != 0;
}

/// The direction along `axis` in which coordinates grow, or else shrink.
constexpr Direction direction_on(Axis axis, bool positive) {
  return static_cast<Direction>((axis == Axis::x ? 2U : 0U) + (positive ? 1U : 0U));
}

/// The other direction on the same axis.
constexpr Direction opposite(Direction direction) {
  return direction_on(axis_of(direction), !is_positive(direction));
}

/// One pixel in that direction.
constexpr Vec2 unit_vector(Direction direction) {
  return oriented(axis_of(direction), is_positive(direction) ? 1.0 : -1.0, 0.0);
}

/// The direction of the larger part of `vector`; x in a tie.
inline Direction main_direction(Vec2 vector) {
  const Axis axis = std::abs(vector.x) >= std::abs(vector.y) ? Axis::x : Axis::y;
  return direction_on(axis, vector[axis] > 0);
}

/// The cell next to `cell` in that direction.
constexpr Cell neighbour(Cell cell, Direction direction) {
  return cell + oriented<Index>(axis_of(direction), is_positive(direction) ? 1 : -1, 0);
}

/// A set of directions: up 1, down 2, left 4, right 8. As sides of a box: top, bottom, left, right.
using Sides = unsigned;

/// The set of that one direction.
constexpr Sides bit(Direction direction) {
  return 1U << static_cast<unsigned>(direction);
}
/// Both directions of an axis, to test StepResult::blocked with.
constexpr Sides sides_on(Axis axis) {
  return bit(direction_on(axis, false)) | bit(direction_on(axis, true));
}

}  // namespace tilescope
