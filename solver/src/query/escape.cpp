// The nearest free position lies on an obstacle's edge. Along an edge the distance falls and then rises, so
// only the first free point on each side of its lowest is a candidate. Along an arc it is least at an end of
// an open stretch, straight above, below or beside the start, or where the arc faces along a diagonal.
#include "escape.hpp"

#include <tuple>

namespace tilescope::detail {
namespace {

struct Escape {
  const Obstacles& world;
  Vec2 start;
  std::optional<Vec2> best{};

  double best_length() const { return best ? length(*best - start) : HUGE_VAL; }

  bool is_better(Vec2 at) const {
    const double shorter = best_length() - length(at - start);
    const auto rank = [&](Vec2 point) { return std::tuple(std::abs(point.x - start.x), point.x, point.y); };
    return shorter > world.near || (shorter >= -world.near && rank(at) < rank(*best));
  }

  /// Straight above, below or beside the start if the edge reaches there, and else at an end.
  Vec2 nearest_on(const Edge& edge) const {
    const Vec2 along = edge.to - edge.from;
    const Axis axis = std::abs(along.x) + world.near >= std::abs(along.y) && along.x != 0 ? Axis::x : Axis::y;
    const double time = along[axis] != 0 ? (start - edge.from)[axis] / along[axis] : 0;
    if (time <= 0 || time >= 1) return time <= 0 ? edge.from : edge.to;
    return oriented(axis, start[axis], (edge.from + along * time)[other(axis)]);
  }

  void try_edge(const Edge& edge) {
    const Vec2 nearest = nearest_on(edge);
    if (length(nearest - start) > best_length() + world.near) return;
    for (const Vec2 end : {edge.from, edge.to}) {
      const std::optional<double> time = world.first_free(nearest, end - nearest);
      if (time && is_better(nearest + (end - nearest) * *time)) best = nearest + (end - nearest) * *time;
    }
  }

  void try_open_arc(const Arc& arc) {
    const Vec2 level = (start - arc.center) / arc.radius;
    const double diagonal = std::copysign(std::sqrt(0.5), (arc.from + arc.to).x);
    const auto try_point = [&](Vec2 point) {
      if (is_better(point) && !world.holds(point, world.near / 2)) best = point;
    };
    for (const Axis axis : axes) {
      const Vec2 normal = arc.normal_with(axis, level[axis]);
      if (std::abs(level[axis]) <= 1 && arc.spans(normal))
        try_point(oriented(axis, start[axis], arc.point(normal)[other(axis)]));
    }
    if (const Vec2 normal = arc.normal_with(Axis::x, diagonal); arc.spans(normal))
      try_point(arc.point(normal));
    try_point(arc.point(arc.from));
    try_point(arc.point(arc.to));
  }

  void try_arc(const Arc& whole, const Bounds& area) {
    const double reach = best_length() + world.near;
    const std::optional<Arc> arc =
        clipped(whole, intersection(area, grown(Bounds{start, start}, {reach, reach})));
    if (!arc) return;
    world.any_open_part(*arc, world.near / 4, [&](const Arc& open) {
      try_open_arc(open);
      return false;
    });
  }

  void search(const Bounds& area) {
    world.for_each(area, [&](const Obstacle& obstacle) {
      for (std::size_t index = 0; !obstacle.one_way && index < obstacle.edge_count(); ++index) {
        if (index < directions.size() && world.is_buried(obstacle, directions[index])) continue;
        if (const std::optional<Edge> edge = clipped(obstacle.edge(index), area)) try_edge(*edge);
      }
      for (std::size_t index = 0; !obstacle.one_way && index < obstacle.arc_count(); ++index) {
        if (const std::optional<Arc> arc = world.blocking_arc(obstacle, index)) try_arc(*arc, area);
      }
    });
  }
};

}  // namespace

std::optional<Vec2> nearest_way_out(const Obstacles& world, Vec2 start, Vec2 reach) {
  if (!world.holds(start, world.near / 2)) return start;
  Escape escape{world, start};
  for (double radius = longest(world.map->layout().tile);; radius *= 2) {
    const Vec2 searched = per_axis([&](Axis axis) { return std::min(reach[axis], radius); });
    escape.search(grown(Bounds{start, start}, searched));
    if (escape.best_length() <= radius || !(radius < longest(reach))) return escape.best;
  }
}

}  // namespace tilescope::detail
