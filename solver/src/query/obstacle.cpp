// The geometry of one obstacle.
#include "tilescope/obstacles.hpp"

namespace tilescope {
namespace {

/// `sharp` is the passage through the obstacle without its arcs. A line that enters or leaves that in a
/// corner can get to the rest only through the corner's circle.
Passage rounded_off(const Obstacle& obstacle, const Passage& sharp, Vec2 from, Vec2 move, double depth) {
  if (move == Vec2{}) return obstacle.holds(from, depth) ? sharp : Passage{0, 0};
  Passage inside = sharp;
  for (std::size_t index = 0; index < obstacle.arc_count(); ++index) {
    const Arc arc = obstacle.arc(index);
    const Vec2 offset = from - arc.center;
    const bool enters_there = arc.spans(offset + move * sharp.enter);
    const bool leaves_there = arc.spans(offset + move * sharp.leave);
    if (!enters_there && !leaves_there) continue;
    const Passage circle = passage_through(arc, from, move, depth);
    if (circle.enter >= circle.leave) {
      if (enters_there && leaves_there) return circle;
      // The line grazes the arc at its very end, and goes on under the edge.
      continue;
    }
    if (enters_there) inside.enter = std::max(inside.enter, circle.enter);
    if (leaves_there) inside.leave = std::min(inside.leave, circle.leave);
  }
  return inside;
}

}  // namespace

Passage passage_through(const Arc& circle, Vec2 from, Vec2 move, double depth) {
  const Vec2 offset = from - circle.center;
  const double radius = circle.radius - depth;
  const double speed = straight_length(move);
  const double aside = cross(move, offset) / speed;
  if (!(std::abs(aside) < radius)) return {0, 0};
  const double half_chord = std::sqrt((radius - aside) * (radius + aside));
  const double to_middle = -dot(offset, move) / speed;
  return {(to_middle - half_chord) / speed, (to_middle + half_chord) / speed};
}

Arc Obstacle::arc(std::size_t index) const {
  if (piece == nullptr) {
    const Bounds centers = grown(bounds, {-radius, -radius});
    if (index == 0) return {centers.low, radius, {-1, 0}, {0, -1}};
    if (index == 1) return {{centers.high.x, centers.low.y}, radius, {0, -1}, {1, 0}};
    if (index == 2) return {centers.high, radius, {1, 0}, {0, 1}};
    return {{centers.low.x, centers.high.y}, radius, {0, 1}, {-1, 0}};
  }
  const Turn& turn = piece->turns[index];
  const Vec2 own_center = per_axis([&](Axis axis) {
    return (turn.from + turn.to)[axis] < 0 ? body.high[axis] - radius : body.low[axis] + radius;
  });
  return {corner + turn.point - own_center, radius, turn.from, turn.to};
}

bool Obstacle::is_past_arc(Vec2 position, double depth) const {
  for (std::size_t index = 0; index < arc_count(); ++index) {
    const Arc rounding = arc(index);
    const Vec2 offset = position - rounding.center;
    if (rounding.spans(offset)) return straight_length(offset) - radius >= -depth;
  }
  return false;
}

Passage Obstacle::passage(Vec2 from, Vec2 move, double depth) const {
  Passage inside;
  for (std::size_t index = 0; index < edge_count(); ++index) {
    const double outside = distance(index, from) + depth;
    const double speed = dot(normal(index), move);
    if (speed == 0 && outside >= 0) return {0, 0};
    if (speed < 0) inside.enter = std::max(inside.enter, -outside / speed);
    if (speed > 0) inside.leave = std::min(inside.leave, -outside / speed);
  }
  const bool has_arcs = radius > std::max(depth, 0.0) && inside.enter < inside.leave;
  return has_arcs ? rounded_off(*this, inside, from, move, depth) : inside;
}

std::size_t Obstacle::nearest_edge(Vec2 position) const {
  const auto rank = [&](std::size_t index) {
    return std::pair(distance(index, position), std::abs(normal(index).x));
  };
  std::size_t nearest = 0;
  for (std::size_t index = 1; index < edge_count(); ++index) {
    if (rank(index) > rank(nearest)) nearest = index;
  }
  return nearest;
}

Separation Obstacle::separation(Vec2 position) const {
  for (std::size_t index = 0; index < arc_count(); ++index) {
    const Arc rounding = arc(index);
    const Vec2 offset = position - rounding.center;
    if (!rounding.spans(offset)) continue;
    const double from_center = straight_length(offset);
    return {from_center - radius, offset / from_center, index, true};
  }
  const std::size_t edge = nearest_edge(position);
  return {distance(edge, position), normal(edge), edge};
}

Obstacle Obstacle::owner() const {
  return {.bounds = {bounds.low + body.high, bounds.high + body.low},
          .body = {},
          .radius = solid != nullptr ? corner_radius(solid->box) : 0};
}

Surface Obstacle::surface(std::size_t index) const {
  Surface found{.cell = cell, .is_solid = solid != nullptr, .one_way = one_way, .normal = normal(index)};
  if (piece != nullptr) {
    found.ends = {corner + piece->edges[index].from, corner + piece->edges[index].to};
    found.owner = box_of({corner + piece->bounds.low, corner + piece->bounds.high});
  } else {
    const Obstacle itself = owner();
    found.ends = {itself.edge(index).from, itself.edge(index).to};
    found.owner = box_of(itself.bounds);
    found.owner.radius = itself.radius;
  }
  return found;
}

Surface Obstacle::surface(std::size_t arc, Vec2 normal) const {
  Surface found = surface(0);
  found.normal = normal;
  found.ends.fill(piece != nullptr ? corner + piece->turns[arc].point : owner().arc(arc).point(normal));
  return found;
}

}  // namespace tilescope
