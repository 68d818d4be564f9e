#include "tilescope/free_space.hpp"

#include <tuple>

#include "escape.hpp"

namespace tilescope {
namespace {

/// The first free y in one direction, at most `reach` away, for a box over the columns `cols`.
std::optional<double> first_free_y(const Map& map, const Box& box, Span cols, bool down, double reach) {
  const Ruler& ruler = map.ruler(Axis::y);
  for (double y = box.at.y; std::abs(y - box.at.y) <= reach;) {
    // Jump past the blocked row that lies farthest ahead.
    const Span rows = ruler.covered(y, box.size.y);
    Index row = down ? rows.last : rows.first;
    Index left = rows.count();
    for (; left > 0 && !map.any({cols, {row, row}}, flag::wall); --left) row += down ? -1 : 1;
    if (left == 0) return y;
    const double next = ruler.flush(row, box.size.y, !down);
    if (down ? next <= y : next >= y) break;
    y = next;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Vec2> detail::nearest_free_of_tiles(const Map& map, const Box& box, Vec2 reach) {
  std::optional<Vec2> best;
  double best_length = HUGE_VAL;
  const auto rank = [&](Vec2 at) {
    return std::tuple(length(at - box.at), std::abs(at.x - box.at.x), at.x, at.y);
  };
  const Ruler& ruler = map.ruler(Axis::x);
  const auto try_x = [&](double x) {
    const double dx = std::abs(x - box.at.x);
    if (!(dx <= std::min(reach.x, best_length))) return false;
    const Span cols = ruler.covered(x, box.size.x);
    for (const bool down : {false, true}) {
      const std::optional<double> y = first_free_y(map, box, cols, down, std::min(reach.y, best_length));
      if (!y || (best && rank(*best) <= rank({x, *y}))) continue;
      best = Vec2{x, *y};
      best_length = length(*best - box.at);
    }
    return true;
  };

  // Going sideways helps only when it just clears a column.
  const Span cols = ruler.covered(box.at.x, box.size.x);
  bool in_reach = try_x(box.at.x);
  for (Index cleared = 0; in_reach; ++cleared) {
    const bool left = try_x(ruler.flush(cols.last - cleared, box.size.x, true));
    const bool right = try_x(ruler.flush(cols.first + cleared, box.size.x, false));
    in_reach = left || right;
  }
  return best;
}

bool is_free(const Map& map, const Box& box, Solids solids) {
  const CellRange cells = map.covered(box);
  if (solids.empty() && corner_radius(box) == 0 && !(map.has_shapes() && map.any(cells, flag::unknown)))
    return !map.any(cells, flag::wall);
  const Obstacles world = obstacles_for(map, solids, box);
  return !world.holds(box.at, world.near / 2);
}

std::optional<Vec2> nearest_free(const Map& map, const Box& box, Vec2 reach, Solids solids) {
  if (corner_radius(box) > 0) return detail::nearest_way_out(obstacles_for(map, solids, box), box.at, reach);
  const std::optional<Vec2> free = detail::nearest_free_of_tiles(map, box, reach);
  // Only what is nearer than that can change the answer.
  const double distance = free ? length(*free - box.at) : HUGE_VAL;
  const Box around = grown(box, per_axis([&](Axis axis) { return std::min(reach[axis], distance); }));
  if (solids.empty() && !(map.has_shapes() && map.any(map.overlapped(around), flag::unknown))) return free;
  return detail::nearest_way_out(obstacles_for(map, solids, box), box.at, reach);
}

std::optional<Vec2> nearest_free(const Map& map, const Box& box, Vec2 reach) {
  return nearest_free(map, box, reach, {});
}

}  // namespace tilescope
