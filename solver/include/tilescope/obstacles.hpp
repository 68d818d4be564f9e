// Tiles, pieces and solids as a box of one size meets them. Each is an obstacle: the convex set of
// positions at which the box would overlap it. The box is then a point, and its move a line. If the box or a
// solid is round, the obstacle has arcs between its edges.
#pragma once

#include "tilescope/arc.hpp"
#include "tilescope/map.hpp"
#include "tilescope/solid.hpp"
#include "tilescope/trace.hpp"

namespace tilescope {

/// The parts of a move between which the box is inside an obstacle. It is empty if `enter` >= `leave`.
struct Passage {
  double enter = -HUGE_VAL;
  double leave = HUGE_VAL;
};

/// Where the line of a move is more than `depth` inside the whole circle of an arc.
Passage passage_through(const Arc& circle, Vec2 from, Vec2 move, double depth);

/// The part of an obstacle's outline that is nearest to a position.
struct Separation {
  double distance = 0;  ///< It is negative inside.
  Vec2 normal;
  std::size_t index = 0;  ///< Of an edge, or of an arc.
  bool is_arc = false;
};

/// It lives no longer than the map and the solids.
struct Obstacle {
  Bounds bounds;                       ///< Of the positions.
  Bounds body;                         ///< The box, counted from its position.
  Vec2 corner{};                       ///< Of a piece's cell.
  const ScaledPiece* piece = nullptr;  ///< Null for a whole tile or a solid.
  const Solid* solid = nullptr;
  Cell cell{};  ///< For a solid, none in particular.
  bool one_way = false;
  double radius = 0;  ///< Of its arcs: the box's plus the solid's.

  /// Edges 0 to 3 face each Direction, and the rest are slopes.
  std::size_t edge_count() const { return piece != nullptr ? piece->edges.size() : directions.size(); }
  Vec2 normal(std::size_t index) const {
    return index < directions.size() ? unit_vector(directions[index]) : piece->edges[index].normal;
  }
  /// The positions at which the box touches that edge.
  Edge edge(std::size_t index) const {
    if (index >= directions.size()) {
      const Edge& slope = piece->edges[index];
      const Vec2 touching = touching_corner(slope.normal);
      return {corner + slope.from - touching, corner + slope.to - touching, slope.normal};
    }
    const Direction direction = directions[index];
    const Axis axis = axis_of(direction);
    const double line = (is_positive(direction) ? bounds.high : bounds.low)[axis];
    const Vec2 from = piece != nullptr ? corner + piece->edges[index].from - body.high : bounds.low;
    const Vec2 to = piece != nullptr ? corner + piece->edges[index].to - body.low : bounds.high;
    const double first = from[other(axis)] + radius;
    const double last = radius > 0 ? std::max(first, to[other(axis)] - radius) : to[other(axis)];
    return {oriented(axis, line, first), oriented(axis, line, last), unit_vector(direction)};
  }
  std::size_t arc_count() const {
    if (radius == 0) return 0;
    return piece != nullptr ? piece->turns.size() : directions.size();
  }
  /// The positions at which the box touches one of the owner's corners, or a round solid's.
  Arc arc(std::size_t index) const;
  /// How far `position` is outside the line of that edge. It is negative behind the line.
  double distance(std::size_t index, Vec2 position) const {
    if (index >= directions.size()) {
      const Edge& slope = piece->edges[index];
      return dot(slope.normal, position - (corner + slope.from - touching_corner(slope.normal)));
    }
    const Axis axis = axis_of(directions[index]);
    return is_positive(directions[index]) ? position[axis] - bounds.high[axis]
                                          : bounds.low[axis] - position[axis];
  }
  /// The edge that `position` is least far behind. In a tie, the one that faces more along x.
  std::size_t nearest_edge(Vec2 position) const;
  Separation separation(Vec2 position) const;
  /// Whether the box at `position` is more than `depth` inside.
  bool holds(Vec2 position, double depth) const {
    const Vec2 inside = per_axis([&](Axis axis) {
      return std::min(position[axis] - bounds.low[axis], bounds.high[axis] - position[axis]);
    });
    if (!(std::min(inside.x, inside.y) > depth)) return false;
    for (std::size_t index = directions.size(); index < edge_count(); ++index) {
      if (distance(index, position) >= -depth) return false;
    }
    return radius == 0 || !is_past_arc(position, depth);
  }
  /// Where the line of a move is more than `depth` inside.
  Passage passage(Vec2 from, Vec2 move, double depth) const;
  /// That edge of the tile, piece or solid itself, where it lies in the world.
  Surface surface(std::size_t index) const;
  /// The point of the owner that the box touches, where that arc has this normal.
  Surface surface(std::size_t arc, Vec2 normal) const;
  /// The point of the box that touches a piece's slope with this normal, counted from the box's position.
  Vec2 touching_corner(Vec2 normal) const {
    const Vec2 bounding =
        per_axis([&](Axis axis) { return normal[axis] < 0 ? body.high[axis] : body.low[axis]; });
    if (radius == 0) return bounding;
    return bounding +
           per_axis([&](Axis axis) { return (normal[axis] < 0 ? -1 : 1) - normal[axis]; }) * radius;
  }

 private:
  /// For a position behind all edges: whether it is in a corner that an arc cuts off.
  bool is_past_arc(Vec2 position, double depth) const;
  /// The tile or solid itself, as a point meets it.
  Obstacle owner() const;
};

/// One edge of an obstacle, or one point of an arc.
struct ObstacleEdge {
  Obstacle obstacle;
  std::size_t index = 0;
  Vec2 arc_normal{};  ///< With one, `index` is an arc's.

  bool is_arc() const { return arc_normal != Vec2{}; }
  Arc arc() const { return obstacle.arc(index); }
  Edge edge() const {
    if (!is_arc()) return obstacle.edge(index);
    const Vec2 point = arc().point(arc_normal);
    return {point, point, arc_normal};
  }
  Vec2 normal() const { return is_arc() ? arc_normal : obstacle.normal(index); }
  /// How far `position` is outside the line of the edge, or the tangent of the arc.
  double distance(Vec2 position) const {
    return is_arc() ? dot(arc_normal, position - edge().from) : obstacle.distance(index, position);
  }
  Surface surface() const { return is_arc() ? obstacle.surface(index, arc_normal) : obstacle.surface(index); }
};

inline ObstacleEdge face_of(const Obstacle& obstacle, const Separation& nearest) {
  return {obstacle, nearest.index, nearest.is_arc ? nearest.normal : Vec2{}};
}

struct Hit : ObstacleEdge {
  double time = 0;  ///< The part of the move before it, 0 to 1.
  bool corner = false;
};

/// Room for Obstacles::gather(), which saves reading the same cells for each of many questions.
class Gathered {
 public:
  // NOLINTNEXTLINE(*-member-init,*-use-equals-default): clearing the slots would cost more than they save
  Gathered() {}

 private:
  friend struct Obstacles;
  static constexpr std::size_t capacity = 24;

  Bounds body_;
  double radius_ = 0;
  Bounds area_;
  std::size_t count_ = 0;
  union {
    std::array<Obstacle, capacity> slots_;
  };
};

/// Where the solids that move are taken to be.
enum class Movers : std::uint8_t { at_start, at_end, left_out };
/// Which obstacles take part.
enum class Blocking : std::uint8_t { all, solid, one_way };

/// All that one box can run into. Nothing here allocates, unless there is a trace.
struct Obstacles {
  const Map* map = nullptr;  ///< Null for solids alone.
  Solids solids{};
  Bounds body{};    ///< The box, counted from its position.
  Vec2 slack{};     ///< What rounding may put between two places that should be one.
  double near = 0;  ///< Within this, a box counts as touching a face, or as being at a corner.
  Movers movers = Movers::at_end;
  Blocking blocking = Blocking::all;
  Trace* trace = nullptr;  ///< It gets the cells that are read.
  const Gathered* gathered = nullptr;
  double radius = 0;  ///< Of the box's corners.

  /// Whether any obstacle has arcs.
  bool is_round() const {
    return radius > 0 || std::any_of(solids.begin(), solids.end(),
                                     [](const Solid& solid) { return corner_radius(solid.box) > 0; });
  }
  Box box_at(Vec2 position) const { return {position + body.low, body.high - body.low, radius}; }
  /// The obstacle for a solid that lies at `place`.
  Obstacle obstacle_of(const Solid& solid, const Box& place) const {
    return {.bounds = positions_over(bounds_of(place)),
            .body = body,
            .solid = &solid,
            .one_way = solid.one_way,
            .radius = radius + corner_radius(solid.box)};
  }

  /// Makes questions within these positions quicker, and changes no answer. `room` must outlive its use.
  void gather(const Bounds& positions, Gathered& room);

  /// Calls `test(Obstacle)`, until that gives true, for those within `near` of these positions: the tiles
  /// and pieces row by row, and then the solids. A `?` without a shape is a whole tile.
  template <class Function>
  bool any(const Bounds& positions, Function test) const {
    const Bounds area = grown(positions, {near, near});
    const auto offer = [&](const Obstacle& obstacle) {
      return blocking != (obstacle.one_way ? Blocking::solid : Blocking::one_way) &&
             touches(obstacle.bounds, area) && test(obstacle);
    };
    if (map != nullptr && has_gathered(area)) {
      for (std::size_t index = 0; index < gathered->count_; ++index) {
        if (offer(gathered->slots_[index])) return true;
      }
    } else if (map != nullptr) {
      const CellRange cells = cells_under(area);
      for (Index row = cells.y.first; row <= cells.y.last; ++row) {
        for (Index col = cells.x.first; col <= cells.x.last; ++col) {
          if (any_in_cell({col, row}, offer)) return true;
        }
      }
    }
    if (solids.empty()) return false;
    return std::any_of(solids.begin(), solids.end(), [&](const Solid& solid) {
      if (movers == Movers::left_out && solid.moves()) return false;
      return offer(obstacle_of(solid, movers == Movers::at_end ? solid.moved() : solid.box));
    });
  }

  template <class Function>
  void for_each(const Bounds& positions, Function visit) const {
    any(positions, [&](const Obstacle& obstacle) {
      visit(obstacle);
      return false;
    });
  }

  /// Calls `test(ObstacleEdge)`, until that gives true, for each edge near these positions that can block.
  /// Other obstacles may hide it.
  template <class Function>
  bool any_edge(const Bounds& positions, Function test) const {
    return any(positions, [&](const Obstacle& obstacle) {
      for (std::size_t index = 0; index < obstacle.edge_count(); ++index) {
        if (blocks(obstacle, index) && test(ObstacleEdge{obstacle, index})) return true;
      }
      return false;
    });
  }

  /// A one-way obstacle blocks only with its floors, and its tip is no ledge if a ramp goes on from there.
  bool blocks(const Obstacle& obstacle, std::size_t edge) const {
    return !obstacle.one_way || (obstacle.normal(edge).y < 0 && (edge != 0 || !is_within_ramp(obstacle)));
  }
  /// Whether it is a side of a whole tile that has a whole wall against it.
  bool is_buried(const Obstacle& obstacle, Direction side) const {
    return obstacle.piece == nullptr && obstacle.solid == nullptr &&
           (map->flags(neighbour(obstacle.cell, side)) & (flag::wall | flag::unknown)) == flag::wall;
  }
  /// The part of an arc that can block. Of a one-way obstacle, that is what faces up, unless another floor
  /// goes on from the corner. It is nothing for the corner of a tile that has a wall beside it.
  std::optional<Arc> blocking_arc(const Obstacle& obstacle, std::size_t arc) const;
  /// Calls `test(Arc)`, until that gives true, for each stretch of `arc` that is nowhere more than `depth`
  /// inside a solid obstacle. `depth` must be above 0, or the arc's own obstacle hides it.
  template <class Function>
  bool any_open_part(const Arc& arc, double depth, Function test) const {
    for (double share = 0; share < 1;) {
      const auto [first, last] = open_part_from(arc, share, depth);
      if (first < last && test(arc.part(first, last))) return true;
      share = last;
    }
    return false;
  }
  /// Whether the box at `position` is more than `depth` inside a solid obstacle.
  bool holds(Vec2 position, double depth) const;

  /// The first edge that the straight move runs into. Of several at one place, an edge that others hide
  /// comes last, a face beats a corner, and then the flatter one wins. Grazing is no hit.
  std::optional<Hit> cast(Vec2 from, Vec2 move) const;
  /// The same for one obstacle.
  std::optional<Hit> cast(const Obstacle& obstacle, Vec2 from, Vec2 move) const;
  /// The highest floor, of a gradient up to `walk`, that leads left or right from within `reach` of
  /// `position`. It is an arc only if there is no edge.
  std::optional<ObstacleEdge> floor_from(Vec2 position, bool rightward, double walk, double reach) const;
  /// The normal at `position`, if that one arc is such a floor.
  std::optional<Vec2> floor_on_arc(const Obstacle& obstacle, std::size_t arc, Vec2 position, bool rightward,
                                   double walk, double reach) const;
  /// Whether no other obstacle hides the edge just beside `position`, toward the edge's farther end.
  bool is_exposed_at(const Edge& edge, Vec2 position) const;
  /// The least part of `move`, up to 1, that takes the box from `from` out of all solid obstacles.
  std::optional<double> first_free(Vec2 from, Vec2 move) const;
  /// Whether a stretch of `least_length` of the edge lies within `positions`, and is nowhere more than
  /// `depth` inside another obstacle: a face.
  bool is_face_in(const Edge& edge, const Bounds& positions, double least_length, double depth) const;

 private:
  Bounds positions_over(const Bounds& place) const { return {place.low - body.high, place.high - body.low}; }
  bool is_within_ramp(const Obstacle& obstacle) const;
  /// The shares of the arc between which its next open stretch lies. Both are 1 if it has none.
  std::pair<double, double> open_part_from(const Arc& arc, double share, double depth) const;
  std::optional<ObstacleEdge> arc_floor_from(Vec2 position, bool rightward, double walk, double reach) const;
  bool has_gathered(const Bounds& area) const {
    return gathered != nullptr && gathered->body_ == body && gathered->radius_ == radius &&
           hull(gathered->area_, area) == gathered->area_;
  }

  CellRange cells_under(const Bounds& positions) const {
    CellRange cells{
        map->ruler(Axis::x).overlapped(positions.low.x + body.low.x, positions.high.x + body.high.x),
        map->ruler(Axis::y).overlapped(positions.low.y + body.low.y, positions.high.y + body.high.y)};
    if (trace != nullptr) trace->emplace_back(event::Visited{cells});
    return map->layout().solid_outside ? cells : intersection(cells, map->cells());
  }

  template <class Function>
  bool any_in_cell(Cell cell, Function offer) const {
    const unsigned flags = map->flags(cell);
    if (flags == 0) return false;
    const Bounds place = map->bounds_of(cell);
    const std::span<const ScaledPiece> pieces =
        (flags & flag::unknown) != 0 ? map->pieces(cell) : std::span<const ScaledPiece>();
    if (pieces.empty()) {
      return offer({.bounds = positions_over(place),
                    .body = body,
                    .cell = cell,
                    .one_way = (flags & flag::one_way) != 0,
                    .radius = radius});
    }
    return std::any_of(pieces.begin(), pieces.end(), [&](const ScaledPiece& piece) {
      const Bounds own{place.low + piece.bounds.low, place.low + piece.bounds.high};
      return offer({positions_over(own), body, place.low, &piece, nullptr, cell, piece.one_way, radius});
    });
  }
};

/// The obstacles for `box`, with room for the rounding of a move of up to `travel` pixels.
inline Obstacles obstacles_for(const Map& map, Solids solids, const Box& box, double travel = 0) {
  const Layout& layout = map.layout();
  const Vec2 slack = per_axis([&](Axis axis) {
    return 0x1p-50 * (std::abs(layout.origin[axis]) + std::abs(box.at[axis]) + box.size[axis]);
  });
  const double near = 1e-9 * std::min(layout.tile.x, layout.tile.y) + 4 * (longest(slack) + 0x1p-50 * travel);
  return {.map = &map,
          .solids = solids,
          .body = {{}, box.size},
          .slack = slack,
          .near = near,
          .radius = corner_radius(box)};
}

/// The normal at which a box that walks left or right over the top arc `floor` leaves what it can walk on.
Vec2 end_of_walk(const Arc& floor, bool rightward, double walk);

/// The part of `edge` that lies within `area`, if any.
std::optional<Edge> clipped(const Edge& edge, const Bounds& area);

}  // namespace tilescope
