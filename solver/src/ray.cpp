#include "tilescope/ray.hpp"

#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

struct RayWalk {
  const Map& map;
  Vec2 from;
  Vec2 move;
  /// One cell on a moving axis. On a still one, both cells if the ray runs along their shared line.
  CellRange cells{};

  Index step(Axis axis) const { return move[axis] > 0 ? 1 : -1; }
  double next_line(Axis axis) const {
    return map.ruler(axis).line(cells[axis].first + (move[axis] > 0 ? 1 : 0));
  }
  double gap(Axis axis) const { return std::abs(next_line(axis) - from[axis]); }
  bool crosses(Axis axis) const { return move[axis] != 0 && gap(axis) < std::abs(move[axis]); }

  CellRange ahead(Pair<bool> crossing) const {
    return shifted(cells, per_axis([&](Axis axis) { return crossing[axis] ? step(axis) : 0; }));
  }

  bool all_have(const CellRange& range, unsigned wanted) const {
    bool all = true;
    for_each_cell(range, [&](Cell cell) { all = all && (map.flags(cell) & wanted) != 0; });
    return all;
  }

  /// The axis of the face that stops the ray as it crosses one line, or two at once.
  std::optional<Axis> stopped_on(Pair<bool> crossing) const {
    const unsigned stops = flag::wall | (crossing.y && move.y > 0 ? flag::one_way : 0);
    const bool entered = all_have(ahead(crossing), stops);
    if (!crossing.x || !crossing.y)
      return entered ? std::optional(crossing.x ? Axis::x : Axis::y) : std::nullopt;
    const bool beside = all_have(ahead({true, false}), flag::wall);
    const bool under = all_have(ahead({false, true}), flag::wall);
    if (!entered && !(beside && under)) return std::nullopt;
    return beside && !under ? Axis::x : Axis::y;
  }

  RayHit hit(Axis axis, Pair<bool> crossing) const {
    const double time = gap(axis) / std::abs(move[axis]);
    Vec2 point = from + move * time;
    point[axis] = next_line(axis);
    Cell cell = first_cell(ahead(crossing));
    if (map.tile(cell) == Tile::empty) cell = first_cell(ahead(oriented(axis, true, false)));
    return {cell, point, time, direction_on(axis, move[axis] < 0)};
  }
};

}  // namespace

std::optional<RayHit> cast_ray(const Map& map, Vec2 from, Vec2 move) {
  RayWalk walk{map, from, move};
  for (const Axis axis : axes) {
    const double tile = map.layout().tile[axis];
    if (!limits::allows_coordinate(from[axis], tile) || !limits::allows_move(move[axis], tile))
      return std::nullopt;
    walk.cells[axis] = {map.ruler(axis).cell_before(from[axis]), map.ruler(axis).cell_at(from[axis])};
  }
  if (walk.all_have(walk.cells, flag::wall)) return RayHit{map.cell_at(from), from, 0, std::nullopt};

  // Start behind any line that the point lies on, so that a face there is met at time 0.
  for (const Axis axis : axes) {
    Span& span = walk.cells[axis];
    if (move[axis] > 0) span.last = span.first;
    if (move[axis] < 0) span.first = span.last;
  }
  while (walk.crosses(Axis::x) || walk.crosses(Axis::y)) {
    const Pair<bool> crossing = per_axis([&](Axis axis) {
      const Axis cross = other(axis);
      return walk.crosses(axis) && (!walk.crosses(cross) || walk.gap(axis) * std::abs(move[cross]) <=
                                                                walk.gap(cross) * std::abs(move[axis]));
    });
    if (const std::optional<Axis> axis = walk.stopped_on(crossing)) return walk.hit(*axis, crossing);
    walk.cells = walk.ahead(crossing);
  }
  return std::nullopt;
}

}  // namespace tilescope
