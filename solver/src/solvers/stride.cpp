// The commonest moves among shapes: along one slope, or from a slope onto the next floor, with nothing else
// near. They get the same bits as in shape_sweep.hpp, without a cast, and a test holds the two equal.
#include "cell_bits.hpp"
#include "swept.hpp"

namespace tilescope::detail {
namespace {

constexpr std::size_t most_walls = 12;

/// An obstacle with one floor slope at most. Its top is the lower of that slope's line and its flat top.
struct Wall {
  Bounds bounds;
  Edge slope;  // For none, a level line far above.
};

/// A gradient a little above any that counts as walkable.
double steepest(double walk) {
  return walk + 1.0 / 32;
}

/// 1 or 0, in a form that compilers do not turn into a branch.
double one_if_negative(double value) {
  return 0.5 - std::copysign(0.5, value);
}

/// Room for walls, which is not cleared first.
struct Walls {
  // NOLINTNEXTLINE(*-member-init,*-use-equals-default): clearing would cost more than all the rest
  Walls() {}
  std::size_t count = 0;
  union {
    std::array<Wall, most_walls> slots;
  };
};

struct Window {
  CellRange cells;
  CellBits walls = 0;
};

/// A straight stretch of the walk.
struct Leg {
  Vec2 from;
  Vec2 to;
  Bounds way = bounds_of(from, to);
};

/// How far the leg stays outside the one edge of the wall that keeps it out best.
double clearance(const Leg& leg, const Wall& wall) {
  const Vec2 apart = per_axis([&](Axis axis) {
    return std::max(wall.bounds.low[axis] - leg.way.high[axis], leg.way.low[axis] - wall.bounds.high[axis]);
  });
  const Edge& slope = wall.slope;
  return std::max(std::max(apart.x, apart.y),
                  std::min(dot(slope.normal, leg.from - slope.from), dot(slope.normal, leg.to - slope.from)));
}

struct Stride {
  const Map& map;
  Vec2 start;
  Vec2 size;
  double x = 0;  // Where it is to end.
  double walk = 0;
  double near = 0;

  /// The positions at which the box touches a piece's slope, as Obstacle::edge() gives them.
  Edge touching(const Edge& slope, Vec2 corner) const {
    const Vec2 foot = per_axis([&](Axis axis) { return size[axis] * one_if_negative(slope.normal[axis]); });
    return {corner + slope.from - foot, corner + slope.to - foot, slope.normal};
  }
  Vec2 corner_of(Cell cell) const { return map.bounds_of(cell).low; }
  bool is_well_within(const Edge& floor, double place) const {
    return std::min(place - floor.from.x, floor.to.x - place) > 2 * near;
  }

  bool find_slope_in(Cell cell, Edge& floor) const {
    for (const ScaledPiece& piece : map.pieces(cell)) {
      for (const Edge& slope : std::span(piece.edges).subspan(directions.size())) {
        floor = touching(slope, corner_of(cell));
        if (std::abs(dot(slope.normal, start - floor.from)) <= near / 8 && !piece.one_way &&
            is_walkable(slope.normal, walk) && is_well_within(floor, start.x))
          return true;
      }
    }
    return false;
  }

  /// Looks for the slope under the box's right or left bottom corner.
  bool find_slope(Edge& floor, Cell& cell) const {
    const auto left = static_cast<Index>(map.ruler(Axis::x).in_cells(start.x));
    const auto right = static_cast<Index>(map.ruler(Axis::x).in_cells(start.x + size.x));
    const auto row = static_cast<Index>(map.ruler(Axis::y).in_cells(start.y + size.y));
    // Either is as likely, so the first to try is chosen without a branch. A slope mostly leans on a wall.
    const bool leans_right = (map.flags({right, row}) & (flag::wall | bit(Direction::right))) == flag::wall;
    cell = {left + (right - left) * static_cast<Index>(leans_right), row};
    if (find_slope_in(cell, floor)) return true;
    cell.x = left + right - cell.x;
    return left != right && find_slope_in(cell, floor);
  }

  /// Finds the walls that the box may touch at these positions. It is false if one-way tiles are among them.
  bool find_walls(const Bounds& positions, Window& window) const {
    if (!find_window(map, {positions.low, positions.high + size}, window.cells)) return false;
    const WindowCells cells = read_window<flag::wall, 5>(map, window.cells);
    window.walls = cells.found;
    return !cells.has(flag::one_way);
  }

  /// Calls `visit(Wall, is_exact)` for each, for as long as that gives true. A piece with other slopes is
  /// given by its bounds, which is not exact.
  template <class Function>
  bool all_walls(const Window& window, Function visit) const {
    CellBits rest = window.walls;
    while (rest != 0) {
      const Cell cell = take_cell(rest, window.cells);
      const Bounds place = map.bounds_of(cell);
      const std::span<const ScaledPiece> pieces = map.pieces(cell);
      const Edge none{{0, place.low.y - 2 * size.y}, {1, place.low.y - 2 * size.y}, {0, -1}};
      if (pieces.empty() && !visit(Wall{{place.low - size, place.high}, none}, true)) return false;
      for (const ScaledPiece& piece : pieces) {
        const Edge& last = piece.edges.back();
        const bool is_ramp = piece.edges.size() == directions.size() + 1 && last.normal.y < 0;
        const Wall wall{{place.low + piece.bounds.low - size, place.low + piece.bounds.high},
                        is_ramp ? touching(last, place.low) : none};
        if (piece.one_way || !visit(wall, is_ramp || !piece.has_slope())) return false;
      }
    }
    return true;
  }

  /// Whether a walk along `floor` surely keeps off the wall, unless that is the floor's own or in line with
  /// it.
  bool is_beside(const Leg& leg, const Edge& floor, const Wall& wall) const {
    if (wall.slope.from == floor.from && wall.slope.to == floor.to) return true;
    const double aside = std::max(wall.slope.from.x - leg.way.high.x, leg.way.low.x - wall.slope.to.x);
    const double gap = clearance(leg, wall);
    const double in_line = std::min({gap + near / 8, aside - 2 * near, std::abs(wall.slope.normal.x) - near});
    return std::max(gap - 2 * near, in_line) > 0;
  }

  /// The same for all walls. `floor` is in the cell `own`.
  bool is_plain_walk(const Leg& leg, const Edge& floor, Window window, Cell own) const {
    if (leg.way.high.y + size.y >= map.ruler(Axis::y).line(own.y + 1) - 4 * near) return false;
    const Cell place = own - first_cell(window.cells);
    if (map.pieces(own).size() == 1) window.walls &= ~(CellBits{1} << (place.x * window_side + place.y));
    return all_walls(window,
                     [&](const Wall& wall, bool /*is_exact*/) { return is_beside(leg, floor, wall); });
  }

  /// Where the walk goes from `first` onto `next`, if the two meet on its way.
  bool find_joint(const Edge& first, const Edge& next, Vec2& joint) const {
    const double sign = std::copysign(1.0, x - start.x);
    joint = std::array{first.from, first.to}[static_cast<std::size_t>(x > start.x)];
    const double gap = dot(next.normal, joint - next.from);
    const double before = dot(next.normal, start - next.from);
    if (gap < -near / 8) joint = start + (joint - start) * (before / (before - gap));
    const double onto = std::max(next.from.x - joint.x, joint.x - next.to.x);
    return std::max(gap, onto) <= near / 8 &&
           std::min(sign * (x - joint.x), sign * (joint.x - start.x)) > 2 * near;
  }

  /// A walk that leaves `floor` for the highest floor at its end.
  [[gnu::noinline, gnu::flatten]] bool crosses_joint(const Edge& floor, Ending& end) const {
    // The ground may turn steeper, and a valley may lead back up past the start.
    const double rise = (x - start.x) * std::copysign(steepest(walk), floor.normal.x);
    const Bounds reach =
        bounds_of({start.x, start.y - std::abs(rise)}, {x, start.y + rise * one_if_negative(-rise)});
    Walls walls;
    std::size_t highest = 0;
    double top = HUGE_VAL;
    double second_slope = HUGE_VAL;
    Window window;
    const bool are_plain =
        find_walls(reach, window) && all_walls(window, [&](const Wall& wall, bool is_exact) {
          const double inside = std::min(x - wall.bounds.low.x, wall.bounds.high.x - x);
          const double away = one_if_negative(inside + 2 * near) * limits::coordinate * 4;
          const double y = std::max(height_at(wall.slope, x), wall.bounds.low.y) + away;
          highest += (walls.count - highest) * static_cast<std::size_t>(y < top);
          second_slope = std::min(second_slope, std::max(y, top));
          top = std::min(top, y);
          std::construct_at(walls.slots.data() + walls.count++, wall);
          return is_exact && walls.count < most_walls;
        });
    if (!are_plain || !(top >= reach.low.y && top <= reach.high.y)) return false;
    const Wall& under = walls.slots[highest];
    const double past_top = height_at(under.slope, x) - under.bounds.low.y;
    const std::array floors{under.slope,
                            Edge{under.bounds.low, {under.bounds.high.x, under.bounds.low.y}, {0, -1}}};
    const Edge& next = floors[static_cast<std::size_t>(past_top < 0)];
    // Flat floors that are exactly level are one.
    const bool is_alone = second_slope - top > 8 * near || (second_slope == top && past_top < 0);
    Vec2 joint;
    if (!is_alone || std::abs(past_top) <= 8 * near || !is_walkable(next.normal, walk) ||
        !is_well_within(next, x) || !find_joint(floor, next, joint))
      return false;
    end = {{x, top}, bit(Direction::down), next.normal};
    const Leg first{start, joint};
    const Leg second{joint, end.at};
    double least = 0;
    for (const Wall& wall : std::span(walls.slots).first(walls.count))
      least = std::min({least, clearance(first, wall), clearance(second, wall)});
    return least >= -near / 8;
  }
};

}  // namespace

[[gnu::flatten]] bool stride(const Map& map, const Step& step, const SweepOptions& options, Ending& end) {
  const Box& box = step.box;
  const Vec2 target = box.at + step.move;
  // One look at the cells serves both a move through the open and a walk up the steepest slope.
  const double rise = std::abs(step.move.x) * steepest(options.walk);
  const Bounds way = hull(bounds_of(box.at, target), Vec2{box.at.x, box.at.y - rise});
  Window window;
  if (!(box.size.x > 0 && box.size.y > 0) || !is_finite(target) ||
      !find_window(map, {way.low, way.high + box.size}, window.cells))
    return false;
  const WindowCells cells = read_window<flag::wall, 5>(map, window.cells);
  if (!cells.has(flag::unknown)) {
    end = {target};
    return !cells.has(flag::wall | flag::one_way);
  }
  const Stride stride{map, box.at, box.size, target.x, options.walk, obstacles_of(map, step, nullptr).near};
  Edge floor;
  Cell cell;
  if (!options.stick || options.slope != SlopeStyle::climb || step.move.y < 0 || cells.has(flag::one_way) ||
      std::abs(step.move.x) <= 4 * stride.near || !stride.find_slope(floor, cell))
    return false;
  if (stride.is_well_within(floor, stride.x)) {
    end = {{stride.x, height_at(floor, stride.x)}, bit(Direction::down), floor.normal};
    window.walls = cells.found & cells_between(Axis::y, 0, cell.y + 1 - window.cells.y.first);
    if (stride.is_plain_walk({box.at, end.at}, floor, window, cell)) return true;
  }
  // Without gravity, a flat floor blocks nothing.
  return step.move.y > 0 && stride.crosses_joint(floor, end);
}

}  // namespace tilescope::detail
