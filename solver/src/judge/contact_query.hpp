// All that the judge's rules may ask about the world: where a body overlaps it, what a cast hits, which faces
// are near, and whether a path exists. The rules see positions and normals, and not how they follow from the
// body's shape.
#pragma once

#include <functional>

#include "../query/areas.hpp"
#include "tilescope/faces.hpp"
#include "tilescope/obstacles.hpp"
#include "tolerances.hpp"

namespace tilescope::detail {

/// The tile, piece or solid that a face belongs to.
struct Owner {
  Cell cell;
  const ScaledPiece* piece = nullptr;
  const Solid* solid = nullptr;

  bool is_whole_tile() const { return piece == nullptr && solid == nullptr; }
  bool has_slope() const { return piece != nullptr && piece->has_slope(); }
  friend bool operator==(const Owner&, const Owner&) = default;
};

inline Owner owner_of(const Obstacle& obstacle) {
  return {obstacle.cell, obstacle.piece, obstacle.solid};
}

struct Contact {
  Edge edge;  ///< The positions at which the body touches the face, and the face's normal.
  Owner owner;
  bool one_way = false;
  bool is_arc = false;  ///< It is one point of an arc, where the body touches a corner.

  /// How far the body at `position` is from the face's line. It is negative behind the line.
  double gap(Vec2 position) const { return dot(edge.normal, position - edge.from); }
};

struct Impact : Contact {
  double time = 0;  ///< The part of the cast before it, 0 to 1.
};

struct Overlap {
  Vec2 normal;       ///< Of the nearest way out of the owner.
  Vec2 push;         ///< That way out.
  double depth = 0;  ///< The shorter side of the shared area, or in a slope the length of the push.
  Owner owner;
};

struct PathQuery {
  Vec2 from;
  Vec2 to;
  Vec2 inset;          ///< How much the body loses on each side.
  Vec2 one_way_start;  ///< A one-way floor counts only if the body is on or above its line here.
  /// With one, the path may take any form near these positions. Without, it never turns back on an axis, and
  /// there must be no slope on the way.
  std::optional<Bounds> window{};
};

enum class PathAnswer : std::uint8_t { exists, none, too_many_pieces };

/// One body among the map and the solids. The shrunk body is that less the tolerance on each side.
class ContactQuery {
 public:
  /// The body is that of `world`, narrowed about its middle to a sensor of the width `foot`.
  ContactQuery(const Obstacles& world, const Tolerances& tolerances, double foot = HUGE_VAL);

  const Map& map() const { return *real_.map; }
  Solids solids() const { return real_.solids; }
  /// Counted from its position.
  const Bounds& body() const { return real_.body; }
  double radius() const { return real_.radius; }
  /// The part of the body whose sides are flat. It is a point for a circle.
  Bounds core() const { return grown(real_.body, Vec2{1, 1} * -real_.radius); }
  Vec2 inset() const { return inset_; }
  /// Whether the body or a solid is round. A corner then deflects the body as a slope does.
  bool is_round() const { return real_.is_round(); }
  bool may_have_slopes() const { return is_round() || (real_.map != nullptr && map().has_shapes()); }

  /// These give the same query with one thing changed.
  ContactQuery with(Movers movers) const;
  ContactQuery with(Blocking blocking) const;
  ContactQuery with_box(const Box& box) const;
  /// It has no map, and so answers only any_contact(), and find_path() with a window.
  ContactQuery with_only(Solids solids) const;
  /// Its contacts include the faces of the real body, however short. A lip lower than the tolerance is one.
  ContactQuery with_slivers() const;
  /// Makes questions within these positions quicker. `room` must outlive the query and its copies.
  void gather(const Bounds& positions, Gathered& room) { shrunk_.gather(positions, room); }

  /// Whether the shrunk body overlaps something solid.
  bool overlaps(Vec2 position) const;
  /// Whether the real body does, by more than rounding.
  bool is_sunk(Vec2 position) const;
  /// Whether the shrunk body is free at one of these positions, among which there must be no slope.
  bool fits_in(const Bounds& positions) const;
  /// Whether the real body stays out of the bounds of all that is solid, at all of these positions.
  bool is_open(const Bounds& positions) const;
  /// Calls `test(Overlap)`, until that gives true, for all that is solid and that the real body overlaps.
  template <class Function>
  bool any_overlap(Vec2 position, Function test) const {
    return real_.any({position, position}, [&](const Obstacle& obstacle) {
      return !obstacle.one_way && obstacle.holds(position, 0) && test(overlap_with(obstacle, position));
    });
  }

  /// The nearest position within `reach` at which the real body overlaps nothing by more than `near`.
  std::optional<Vec2> nearest_fit(Vec2 position, Vec2 reach) const;
  /// The same, but not in a gap between whole tiles that is too narrow by more than the rounding of its
  /// lines.
  std::optional<Vec2> way_out(Vec2 position, Vec2 reach) const;

  /// As Obstacles::cast() and Obstacles::floor_from(), for the real body.
  std::optional<Impact> cast(Vec2 from, Vec2 move) const;
  std::optional<Contact> floor_from(Vec2 position, bool rightward, double walk, double reach) const;

  /// Calls `test(Contact)`, until that gives true, for each face that the shrunk body meets in `positions`
  /// and whose normal `is_wanted`. Flat one-way tops above the y `highest_top` are left out. The stretch of
  /// an arc that is met counts as three faces: its ends and its middle.
  template <class Wanted, class Function>
  bool any_contact(const Bounds& positions, double highest_top, Wanted is_wanted, Function test) const {
    const auto any_of = [&](const Obstacles& world, const Bounds& area, bool as_sliver) {
      return world.any(area, [&](const Obstacle& obstacle) {
        if (obstacle.radius > 0 &&
            any_arc_contact(world, obstacle, area, as_sliver, [&](const Contact& contact) {
              return is_wanted(contact.edge.normal) && test(contact);
            }))
          return true;
        if (obstacle.one_way && !owner_of(obstacle).has_slope() &&
            obstacle.bounds.low.y + obstacle.body.high.y < highest_top)
          return false;
        for (std::size_t index = 0; index < obstacle.edge_count(); ++index) {
          if (!is_wanted(obstacle.normal(index)) || !world.blocks(obstacle, index)) continue;
          if (obstacle.radius > 0 && index < directions.size() &&
              world.is_buried(obstacle, directions[index]))
            continue;
          const Edge edge = obstacle.edge(index);
          const bool is_met = as_sliver ? is_sliver(edge, area)
                                        : world.is_face_in(edge, area, tolerances_.least_face(), world.near);
          if (is_met && test(Contact{edge, owner_of(obstacle), obstacle.one_way})) return true;
        }
        return false;
      });
    };
    const Bounds area = grown(positions, Vec2{1, 1} * tolerances_.contact_reach());
    if (any_of(shrunk_, area, false)) return true;
    if (sees_slivers_ && any_of(real_, grown(positions, Vec2{1, 1} * tolerances_.exact_reach()), true))
      return true;
    if (real_.body.low.x == 0) return false;
    // The box around a foot sensor meets the faces of the map itself.
    Obstacles outline = shrunk_;
    outline.body = grown(Bounds{}, Vec2{1, 1} * (tolerances_.least_face() / 2));
    outline.radius = 0;
    return any_of(outline, {area.low, area.high + size_}, false);
  }

  /// Calls `test(Contact)`, until that gives true, for each flat face that `search` finds from the real body
  /// at one of these positions. A face that lies against something solid is buried, and is left out.
  template <class Function>
  bool any_flat_contact(const Bounds& positions, const FaceSearch& search, Function test) const {
    const Bounds area = area_searched(positions, search);
    const Axis axis = axis_of(search.side);
    const Axis across = other(axis);
    // The faces of whole tiles lie on grid lines, and most searches cross none.
    const Ruler& ruler = map().ruler(axis);
    if (has_only_tiles() && ruler.line(ruler.cell_at(area.high[axis])) < area.low[axis]) return false;
    const auto index = static_cast<std::size_t>(opposite(search.side));
    const Obstacles world = surfaces(search.one_way ? Blocking::all : Blocking::solid);
    return world.any(area, [&](const Obstacle& obstacle) {
      if (obstacle.one_way && search.side != Direction::down) return false;
      const Edge face = obstacle.edge(index);
      if (face.from[axis] < area.low[axis] || face.from[axis] > area.high[axis] ||
          face.to[across] <= area.low[across] || face.from[across] >= area.high[across] ||
          !is_exposed(world, {obstacle, index}, area))
        return false;
      const double side = (is_positive(search.side) ? real_.body.high : real_.body.low)[axis];
      const Edge touching{face.from - oriented(axis, side, core().high[across]),
                          face.to - oriented(axis, side, core().low[across]), face.normal};
      return test(Contact{touching, owner_of(obstacle), obstacle.one_way});
    });
  }

  PathAnswer find_path(const PathQuery& path) const;

 private:
  /// The tiles, pieces and solids themselves, as a point meets them.
  Obstacles surfaces(Blocking blocking) const {
    Obstacles world = real_;
    world.body = {};
    world.radius = 0;
    world.blocking = blocking;
    return world;
  }
  bool any_arc_contact(const Obstacles& world, const Obstacle& obstacle, const Bounds& area, bool as_sliver,
                       const std::function<bool(const Contact&)>& test) const;
  /// The real body less `inset` on each side.
  Obstacles shrunk_by(Vec2 inset) const;
  bool has_only_tiles() const { return real_.solids.empty() && !map().has_shapes(); }
  Box box_at(Vec2 position) const { return real_.box_at(position); }
  /// How deep the shrunk body may be in a piece or a solid, for the rounding of its edges.
  double slop() const;
  Bounds area_searched(const Bounds& positions, const FaceSearch& search) const;
  bool is_exposed(const Obstacles& world, const ObstacleEdge& face, const Bounds& area) const;
  bool is_sliver(const Edge& edge, const Bounds& area) const;
  Overlap overlap_with(const Obstacle& obstacle, Vec2 position) const;

  Tolerances tolerances_;
  Vec2 size_;  // Of the whole box.
  Vec2 inset_;
  Obstacles real_;
  Obstacles shrunk_;
  bool sees_slivers_ = false;
};

}  // namespace tilescope::detail
