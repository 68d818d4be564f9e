#include "tilescope/obstacles.hpp"

namespace tilescope {
namespace {

/// How far along an edge, in multiples of `near`, to look for what hides it.
constexpr double probe_length = 64;
/// In tiles. A wider area mostly holds what no question comes near.
constexpr double widest_gathering = 3;

}  // namespace

[[gnu::flatten]] void Obstacles::gather(const Bounds& positions, Gathered& room) {
  gathered = nullptr;
  room.body_ = body;
  room.radius_ = radius;
  room.area_ = grown(positions, {4 * near, 4 * near});
  room.count_ = 0;
  const Vec2 extent = room.area_.high - room.area_.low;
  const Vec2 tile = map->layout().tile;
  if (!(extent.x <= widest_gathering * tile.x && extent.y <= widest_gathering * tile.y)) return;
  const auto overflows = [&](const Obstacle& obstacle) {
    if (!touches(obstacle.bounds, room.area_)) return false;
    if (room.count_ == Gathered::capacity) return true;
    std::construct_at(room.slots_.data() + room.count_++, obstacle);
    return false;
  };
  const CellRange cells = cells_under(room.area_);
  for (Index row = cells.y.first; row <= cells.y.last; ++row) {
    for (Index col = cells.x.first; col <= cells.x.last; ++col) {
      if (any_in_cell({col, row}, overflows)) return;
    }
  }
  gathered = &room;
}

[[gnu::noinline]] bool Obstacles::is_within_ramp(const Obstacle& obstacle) const {
  if (obstacle.piece == nullptr || obstacle.piece->edges[0].from != obstacle.piece->edges[0].to) return false;
  const Vec2 tip = obstacle.corner + obstacle.piece->edges[0].from;
  Obstacles ramps = *this;
  ramps.body = {};
  ramps.radius = 0;
  ramps.blocking = Blocking::one_way;
  return ramps.any({tip, tip}, [&](const Obstacle& ramp) {
    for (std::size_t index = directions.size(); index < ramp.edge_count(); ++index) {
      const Edge slope = ramp.edge(index);
      if (slope.normal.y < 0 && longest((slope.normal.x < 0 ? slope.from : slope.to) - tip) <= near)
        return true;
    }
    return false;
  });
}

[[gnu::flatten]] std::optional<ObstacleEdge> Obstacles::floor_from(Vec2 position, bool rightward, double walk,
                                                                   double reach) const {
  const double sign = rightward ? 1 : -1;
  std::optional<ObstacleEdge> highest;
  for_each(grown(Bounds{position, position}, {0, reach}), [&](const Obstacle& obstacle) {
    for (std::size_t index = 0; index < obstacle.edge_count(); ++index) {
      // Of the four flat edges only the first is a floor.
      if (index == 1) index = directions.size();
      if (index == obstacle.edge_count()) break;
      const Vec2 normal = obstacle.normal(index);
      if (!is_walkable(normal, walk) || std::abs(obstacle.distance(index, position)) > reach) continue;
      if (highest && sign * normal.x >= sign * highest->normal().x) continue;
      const Edge edge = obstacle.edge(index);
      const double behind = sign * (position.x - (rightward ? edge.from : edge.to).x);
      const double ahead = sign * ((rightward ? edge.to : edge.from).x - position.x);
      if (behind < -near || ahead <= near || !blocks(obstacle, index)) continue;
      // The top of each tile in a wall begins at the wall's face.
      if (behind > near || obstacle.radius > 0 || is_exposed_at(edge, position)) highest = {obstacle, index};
    }
  });
  return highest || !is_round() ? highest : arc_floor_from(position, rightward, walk, reach);
}

[[gnu::noinline]] bool Obstacles::is_exposed_at(const Edge& edge, Vec2 position) const {
  const Vec2 along =
      (length(edge.to - position) > length(edge.from - position) ? edge.to : edge.from) - position;
  const double size = std::min(body.high.x - body.low.x, body.high.y - body.low.y);
  const double probe = std::min(probe_length * near, size / 2);
  return length(along) == 0 || !holds(position + along * std::min(1.0, probe / length(along)), near);
}

[[gnu::flatten]] bool Obstacles::holds(Vec2 position, double depth) const {
  return any({position, position},
             [&](const Obstacle& obstacle) { return !obstacle.one_way && obstacle.holds(position, depth); });
}

std::optional<double> Obstacles::first_free(Vec2 from, Vec2 move) const {
  for (double time = 0; time <= 1;) {
    const Vec2 position = from + move * time;
    double leave = time;
    for_each({position, position}, [&](const Obstacle& obstacle) {
      if (!obstacle.one_way && obstacle.holds(position, near / 2))
        leave = std::max(leave, obstacle.passage(from, move, 0).leave);
    });
    if (leave == time) return time;
    time = leave;
  }
  return std::nullopt;
}

bool Obstacles::is_face_in(const Edge& edge, const Bounds& positions, double least_length,
                           double depth) const {
  const std::optional<Edge> part = clipped(edge, positions);
  const Vec2 along = part ? part->to - part->from : Vec2{};
  if (length(along) < least_length) return false;
  const double least = least_length / length(along);
  // A stretch that is hidden in part is tried again from where the last obstacle in it ends.
  for (double time = 0; time + least <= 1;) {
    double leave = time;
    for_each(bounds_of(part->from + along * time, part->from + along * (time + least)),
             [&](const Obstacle& obstacle) {
               if (obstacle.one_way) return;
               const Passage passage = obstacle.passage(part->from, along, depth);
               if (passage.enter < std::min(passage.leave, time + least))
                 leave = std::max(leave, passage.leave);
             });
    if (leave == time) return true;
    time = leave;
  }
  return false;
}

std::optional<Edge> clipped(const Edge& edge, const Bounds& area) {
  const Vec2 along = edge.to - edge.from;
  double first = 0;
  double last = 1;
  for (const Axis axis : axes) {
    const double low = area.low[axis] - edge.from[axis];
    const double high = area.high[axis] - edge.from[axis];
    if (along[axis] == 0 && (low > 0 || high < 0)) return std::nullopt;
    if (along[axis] == 0) continue;
    first = std::max(first, (along[axis] > 0 ? low : high) / along[axis]);
    last = std::min(last, (along[axis] > 0 ? high : low) / along[axis]);
  }
  if (first > last) return std::nullopt;
  return Edge{edge.from + along * first, last == 1 ? edge.to : edge.from + along * last, edge.normal};
}

}  // namespace tilescope
