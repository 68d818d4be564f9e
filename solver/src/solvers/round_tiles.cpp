// A round box among whole solid tiles. This answers the questions of shape_sweep.hpp as Obstacles does, but
// knows that every obstacle is a rounded rectangle. It gives up where rounding could decide anything, so its
// results have the same bits, and a test holds the two equal.
#include "../query/approach.hpp"
#include "cell_bits.hpp"
#include "shape_sweep.hpp"

namespace tilescope::detail {
namespace {

constexpr std::size_t no_arc = 4;

constexpr double square(double value) {
  return value * value;
}

/// A flat edge of a tile's obstacle, or a point of one of its arcs.
struct TileFace {
  Bounds bounds;
  double radius = 0;
  Vec2 facing;
  double time = 0;
  std::size_t arc_index = no_arc;  // As Obstacle::arc() takes it, if the arc is a floor.

  Vec2 normal() const { return facing; }
  bool is_arc() const { return arc_index != no_arc; }
  Arc arc() const { return Obstacle{.bounds = bounds, .body = {}, .radius = radius}.arc(arc_index); }
  /// Only the line of a side counts, and the ends of the top.
  Edge edge() const {
    const Vec2 line{facing.x < 0 ? bounds.low.x : bounds.high.x, facing.y < 0 ? bounds.low.y : bounds.high.y};
    if (facing.x != 0) return {line, line, facing};
    return {{bounds.low.x + radius, line.y}, {bounds.high.x - radius, line.y}, facing};
  }
};

struct RoundTiles {
  const Obstacles& rules;  // For its margins.
  const Map& map = *rules.map;
  Vec2 size = rules.body.high;
  double radius = rules.radius;
  double near = rules.near;
  mutable bool is_unsure = false;
  Vec2 airborne_at{NAN, NAN};  // A position that is known to touch nothing.

  /// Calls `visit(Bounds, Cell)` for the obstacles near these positions.
  template <Index usual_rows, class Function>
  void for_each(const Bounds& positions, Function visit) const {
    CellRange window;
    if (!find_window(map, {positions.low, positions.high + size}, window)) {
      is_unsure = true;
      return;
    }
    const WindowCells cells = read_window<flag::wall, usual_rows>(map, window);
    is_unsure |= cells.has(flag::one_way | flag::unknown);
    for (CellBits rest = cells.found; rest != 0;) {
      const Cell cell = take_cell(rest, window);
      const Bounds place = map.bounds_of(cell);
      visit(Bounds{place.low - size, place.high}, cell);
    }
  }

  /// The point nearest to `position` of the rectangle whose corners are the centers of the arcs.
  Vec2 center_for(const Bounds& bounds, Vec2 position) const {
    const Bounds centers = grown(bounds, {-radius, -radius});
    return per_axis(
        [&](Axis axis) { return std::min(std::max(position[axis], centers.low[axis]), centers.high[axis]); });
  }

  /// The square of the least distance from a center, or that of twice the radius if that is less.
  double least_square_at(Vec2 position) const {
    double least = square(2 * radius);
    for_each<4>({position, position}, [&](const Bounds& bounds, Cell /*cell*/) {
      const Vec2 offset = position - center_for(bounds, position);
      least = std::min(least, dot(offset, offset));
    });
    return least;
  }

  /// The move is within the bounds from the time `reached`. The face's time is above 1 for a miss.
  TileFace cast(const Bounds& bounds, Vec2 from, Vec2 move, double reached) const {
    TileFace hit{bounds, radius, {}, reached};
    const Vec2 entry = from + move * hit.time;
    const Arc circle{center_for(bounds, entry), radius, {}, {}};
    const Vec2 offset = entry - circle.center;
    const double past_end = std::min(std::abs(offset.x), std::abs(offset.y));
    if (past_end <= near / 2) {
      const Axis axis = std::abs(offset.x) > std::abs(offset.y) ? Axis::x : Axis::y;
      hit.facing = oriented(axis, std::copysign(1.0, offset[axis]), 0.0);
      is_unsure |= offset[axis] * move[axis] >= 0;
      return hit;
    }
    const Vec2 nearest = nearest_offset(circle, from, move);
    if (dot(nearest, nearest) > square(radius + 2 * near)) return {bounds, radius, {}, HUGE_VAL};
    if (is_kept_out(rules, circle, nearest, from)) {
      // A graze at the arc's end may go on under the edge.
      const bool is_on_arc = std::min(nearest.x * offset.x, nearest.y * offset.y) > 0;
      is_unsure |= !is_on_arc;
      hit.time = HUGE_VAL;
      return hit;
    }
    hit.time = std::max(hit.time, passage_through(circle, from, move, 0).enter);
    const Vec2 touch = from + move * hit.time - circle.center;
    hit.facing = touch / straight_length(touch);
    hit.arc_index = static_cast<std::size_t>(touch.x > 0);
    is_unsure |= std::min(std::abs(touch.x), std::abs(touch.y)) <= 2 * near || dot(hit.facing, move) >= 0;
    return hit;
  }

  std::optional<TileFace> cast(Vec2 from, Vec2 move) const {
    if (move == Vec2{}) return std::nullopt;
    TileFace first{{}, 0, {}, 2};
    for_each<window_side>(bounds_of(from, from + move), [&](const Bounds& bounds, Cell /*cell*/) {
      double reached = 0;
      double left = first.time;
      for (const Axis axis : axes) {
        if (move[axis] == 0) continue;
        const double low = (bounds.low[axis] - from[axis]) / move[axis];
        const double high = (bounds.high[axis] - from[axis]) / move[axis];
        reached = std::max(reached, std::min(low, high));
        left = std::min(left, std::max(low, high));
      }
      // One branch, since each is hard to guess.
      const bool is_missed = (reached - left) * longest(move) > 2 * near;
      if (std::max(is_missed, stays_outside_bounds(rules, bounds, from, move))) return;
      const TileFace hit = cast(bounds, from, move, reached);
      if (hit.time > 1) return;
      const double sooner = (first.time - hit.time) * longest(move);
      const auto rank = [](const TileFace& face) {
        return std::pair(!face.is_arc(), std::abs(face.facing.y));
      };
      if (std::abs(sooner) <= near / 2 ? rank(hit) > rank(first) : sooner > 0) first = hit;
    });
    return first.time <= 1 ? std::optional(first) : std::nullopt;
  }

  std::optional<TileFace> floor_from(Vec2 position, bool rightward, double walk, double reach) const {
    if (position == airborne_at) return std::nullopt;
    const double sign = rightward ? 1 : -1;
    std::optional<TileFace> flat;
    std::optional<TileFace> arc;
    for_each<4>({position, position}, [&](const Bounds& bounds, Cell cell) {
      const Vec2 offset = position - center_for(bounds, position);
      if (offset.y >= 0 || dot(offset, offset) > square(radius + 2 * reach)) return;
      const TileFace top{bounds, radius, {0, -1}};
      const Edge edge = top.edge();
      const double behind = sign * (position.x - (rightward ? edge.from : edge.to).x);
      const double ahead = sign * ((rightward ? edge.to : edge.from).x - position.x);
      if (behind >= -near && ahead > near) {
        if (!flat && std::abs(bounds.low.y - position.y) <= reach) flat = top;
        return;
      }
      // The arc at the end that the box is past.
      const Obstacle obstacle{.bounds = bounds, .body = rules.body, .cell = cell, .radius = radius};
      const auto index = static_cast<std::size_t>((ahead <= near) == rightward);
      const std::optional<Vec2> normal =
          rules.floor_on_arc(obstacle, index, position, rightward, walk, reach);
      if (normal && (!arc || sign * normal->x < sign * arc->facing.x))
        arc = {bounds, radius, *normal, 0, index};
    });
    return flat ? flat : arc;
  }
};

}  // namespace

[[gnu::flatten]] bool sweep_round_tiles(const Map& map, const Step& step, const SweepOptions& options,
                                        Ending& end) {
  const Obstacles rules = obstacles_of(map, step, nullptr);
  RoundTiles tiles{rules};
  const double least_square = tiles.least_square_at(step.box.at);
  if (tiles.is_unsure || least_square < square(rules.radius - rules.near / 4) ||
      rules.radius < 64 * rules.near)
    return false;
  if (least_square > square(rules.radius + 2 * rules.near)) tiles.airborne_at = step.box.at;
  end = ShapeSweep<RoundTiles>{tiles, options, step.move, step.box.at}.run();
  return !tiles.is_unsure;
}

}  // namespace tilescope::detail
