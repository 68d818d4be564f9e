// Casting a box against obstacles.
#include <tuple>

#include "approach.hpp"

namespace tilescope {
namespace {

using detail::Approach;
using detail::approach_to;
using detail::is_kept_out;
using detail::nearest_offset;
using detail::stays_outside_bounds;

/// A long move is searched in legs of this many tiles, so that its cost follows its length and not its area.
constexpr double leg_tiles = 4;

auto rank_of(const Obstacles& world, const Hit& hit, Vec2 contact) {
  return std::tuple(!hit.corner || world.is_exposed_at(hit.edge(), contact), !hit.corner,
                    std::abs(hit.normal().y));
}

/// A move that only grazes a wall reaches it much later for a rounding error in the wall's place. A corner
/// that the wall hides must not come first for that.
bool hides(const Obstacles& world, const Hit& later, const Hit& earlier, Vec2 from, Vec2 move) {
  const Vec2 contact = from + move * earlier.time;
  return earlier.corner && later.distance(contact) <= world.near &&
         !world.is_exposed_at(earlier.edge(), contact);
}

[[gnu::noinline]] void keep_first(const Obstacles& world, std::optional<Hit>& first, const Hit& hit,
                                  Vec2 from, Vec2 move) {
  if (!first) {
    first = hit;
    return;
  }
  const double sooner = (first->time - hit.time) * longest(move);
  // If the later one wins, the box must not end more than `near` behind the other, even along a diagonal.
  if (std::abs(sooner) <= world.near / 2) {
    const Vec2 contact = from + move * hit.time;
    if (rank_of(world, hit, contact) > rank_of(world, *first, contact)) first = hit;
    return;
  }
  const double time = std::min(first->time, hit.time);
  if (sooner > 0 ? !hides(world, *first, hit, from, move) : hides(world, hit, *first, from, move))
    first = hit;
  first->time = time;
}

/// Whether one edge keeps the whole move out, as it does for most obstacles.
bool is_passed_by(const Obstacles& world, const Obstacle& obstacle, Vec2 from, Vec2 move) {
  if (obstacle.one_way) return false;
  if (stays_outside_bounds(world, obstacle.bounds, from, move)) return true;
  for (std::size_t edge = directions.size(); edge < obstacle.edge_count(); ++edge) {
    if (approach_to(world, obstacle, edge, from, move).stays_outside) return true;
  }
  return false;
}

[[gnu::noinline]] std::optional<Hit> cast_at_solid(const Obstacles& world, const Obstacle& obstacle,
                                                   Vec2 from, Vec2 move) {
  double time = -HUGE_VAL;
  std::size_t entry = 0;
  for (std::size_t edge = 0; edge < obstacle.edge_count(); ++edge) {
    const Approach approach = approach_to(world, obstacle, edge, from, move);
    if (approach.speed >= 0 || -approach.distance / approach.speed <= time) continue;
    time = -approach.distance / approach.speed;
    entry = edge;
  }
  time = std::max(time, 0.0);
  const Vec2 contact = from + move * time;
  std::optional<Hit> best = Hit{{obstacle, entry}, time};
  for (std::size_t edge = 0; edge < obstacle.edge_count(); ++edge) {
    if (edge == entry || obstacle.distance(edge, contact) < -world.near) continue;
    if (dot(obstacle.normal(edge), move) >= 0) return std::nullopt;
    best->corner = true;
    keep_first(world, best, {{obstacle, edge}, time, true}, from, move);
  }
  return best;
}

[[gnu::noinline]] std::optional<Hit> cast_at_round(const Obstacles& world, const Obstacle& obstacle,
                                                   Vec2 from, Vec2 move) {
  for (std::size_t index = 0; index < obstacle.arc_count(); ++index) {
    const Arc arc = obstacle.arc(index);
    const Vec2 nearest = nearest_offset(arc, from, move);
    if (arc.spans(nearest) && is_kept_out(world, arc, nearest, from)) return std::nullopt;
  }
  const Passage passage = obstacle.passage(from, move, 0);
  const double time = std::max(passage.enter, 0.0);
  if (!(time < passage.leave && time <= 1)) return std::nullopt;
  const Vec2 contact = from + move * time;
  Separation touch = obstacle.separation(contact);
  // At the very end of an arc, the edge that goes on from it takes the hit.
  const std::size_t edge = obstacle.nearest_edge(contact);
  const double past_end = std::abs(cross(touch.normal, obstacle.normal(edge))) * obstacle.radius;
  if (past_end <= world.near && dot(obstacle.normal(edge), move) < 0)
    touch = {0, obstacle.normal(edge), edge};
  if (dot(touch.normal, move) >= 0) return std::nullopt;
  return Hit{face_of(obstacle, touch), time, touch.is_arc};
}

/// Whether a stretch of one-way floor takes a hit that is `behind` and `ahead` of its ends, for a move that
/// goes `onward` along it. Where two stretches meet, the one that the box moves onto does.
bool takes_hit(const Obstacles& world, double behind, double ahead, double onward) {
  const auto least = [&](bool is_leaving) { return is_leaving ? world.near : -2 * world.near; };
  return behind >= least(onward < 0) && ahead >= least(onward > 0);
}

std::optional<Hit> cast_at_one_way_edge(const Obstacles& world, const ObstacleEdge& floor, Vec2 from,
                                        Vec2 move) {
  const Approach approach = approach_to(world, floor.obstacle, floor.index, from, move);
  if (approach.stays_outside || approach.distance < -world.near) return std::nullopt;
  const Edge edge = floor.edge();
  const Vec2 along{-edge.normal.y, edge.normal.x};
  const double onward = dot(move, along);
  double time = std::max(-approach.distance / approach.speed, 0.0);
  // On a shallow approach, rounding may put the crossing well before the end that the box comes in by.
  const double entry = onward != 0 ? dot((onward > 0 ? edge.from : edge.to) - from, along) / onward : 0;
  if (entry > time && entry <= 1 && approach.distance + approach.speed * entry >= -world.near) time = entry;
  const Vec2 contact = from + move * time;
  if (!takes_hit(world, dot(contact - edge.from, along), dot(edge.to - contact, along), onward) ||
      !world.blocks(floor.obstacle, floor.index))
    return std::nullopt;
  return Hit{floor, time};
}

std::optional<Hit> cast_at_one_way_arc(const Obstacles& world, const Obstacle& obstacle, std::size_t index,
                                       Vec2 from, Vec2 move) {
  const Arc whole = obstacle.arc(index);
  if (straight_length(from - whole.center) < whole.radius - world.near ||
      is_kept_out(world, whole, nearest_offset(whole, from, move), from))
    return std::nullopt;
  const double time = std::max(passage_through(whole, from, move, 0).enter, 0.0);
  const Vec2 offset = from - whole.center + move * time;
  const std::optional<Arc> arc = offset.y < -world.near ? world.blocking_arc(obstacle, index) : std::nullopt;
  if (!arc || !takes_hit(world, cross(arc->from, offset), cross(offset, arc->to), cross(offset, move)))
    return std::nullopt;
  return Hit{{obstacle, index, offset / straight_length(offset)}, time, true};
}

/// The floors and upper arcs of a one-way obstacle stop a box that comes from outside them.
[[gnu::noinline]] std::optional<Hit> cast_at_round_one_way(const Obstacles& world, const Obstacle& obstacle,
                                                           Vec2 from, Vec2 move) {
  std::optional<Hit> first;
  const auto keep = [&](const std::optional<Hit>& hit) {
    if (hit) keep_first(world, first, *hit, from, move);
  };
  for (std::size_t index = 0; index < obstacle.edge_count(); ++index) {
    if (obstacle.normal(index).y < 0) keep(cast_at_one_way_edge(world, {obstacle, index}, from, move));
  }
  for (std::size_t index = 0; index < obstacle.arc_count(); ++index)
    keep(cast_at_one_way_arc(world, obstacle, index, from, move));
  return first;
}

/// A box that crosses the line of a one-way floor right at its end, at `x`, is held by whichever floor of the
/// piece goes on beneath it.
std::optional<std::size_t> floor_past_end(const Obstacles& world, const ObstacleEdge& floor, double x,
                                          Vec2 move) {
  const Edge edge = floor.edge();
  const Bounds& bounds = floor.obstacle.bounds;
  const bool is_at_left_end = x - edge.from.x < edge.to.x - x;
  if (move.x != 0 && (move.x > 0) == is_at_left_end) return floor.index;
  if (!is_slope(edge.normal)) return std::nullopt;
  // Slopes meet end to end, so a box that falls straight down is held, unless it only touches the piece.
  const bool is_over_piece = std::min(x - bounds.low.x, bounds.high.x - x) > world.near ||
                             world.body.high.x - world.body.low.x <= 2 * world.near;
  if (move.x == 0) return is_over_piece ? std::optional(floor.index) : std::nullopt;
  // The flat top goes on from a slope's upper end. A box that falls there may be too low to meet it later.
  const bool is_at_top = (is_at_left_end ? edge.from : edge.to).y - bounds.low.y <= world.near;
  if (move.y > 0 && is_at_top && world.blocks(floor.obstacle, 0)) return 0;
  return std::nullopt;
}

[[gnu::noinline]] std::optional<Hit> cast_at_one_way(const Obstacles& world, const Obstacle& obstacle,
                                                     Vec2 from, Vec2 move) {
  std::optional<Hit> first;
  for (std::size_t index = 0; index < obstacle.edge_count(); ++index) {
    if (obstacle.normal(index).y >= 0) continue;
    const Approach approach = approach_to(world, obstacle, index, from, move);
    // A box that only grazed a slope's end may have been stopped there, a little farther behind its line.
    const double behind =
        is_slope(obstacle.normal(index)) && approach.speed < -world.near ? 2 * world.near : world.near;
    if (approach.stays_outside || approach.distance < -behind) continue;
    const Edge edge = obstacle.edge(index);
    double time = std::max(-approach.distance / approach.speed, 0.0);
    // On a shallow slope, rounding may put the crossing well before the end that the box comes in by.
    const double entry = move.x != 0 ? ((move.x > 0 ? edge.from : edge.to).x - from.x) / move.x : 0;
    if (entry > time && entry <= 1 && approach.distance + approach.speed * entry >= -world.near) time = entry;
    const double x = from.x + move.x * time;
    const double inside = std::min(x - edge.from.x, edge.to.x - x);
    // A box that is a hair short of the end must get there first, since a wall may be flush with it.
    if (entry <= 1) time = std::max(time, entry);
    if (inside < -world.near || !world.blocks(obstacle, index)) continue;
    const bool is_at_end = inside <= world.near;
    if (const std::optional<std::size_t> floor =
            is_at_end ? floor_past_end(world, {obstacle, index}, x, move) : index)
      keep_first(world, first, {{obstacle, *floor}, time, is_at_end}, from, move);
  }
  return first;
}

}  // namespace

std::optional<Hit> Obstacles::cast(const Obstacle& obstacle, Vec2 from, Vec2 move) const {
  if (is_passed_by(*this, obstacle, from, move)) return std::nullopt;
  if (obstacle.radius > 0) {
    return obstacle.one_way ? cast_at_round_one_way(*this, obstacle, from, move)
                            : cast_at_round(*this, obstacle, from, move);
  }
  return obstacle.one_way ? cast_at_one_way(*this, obstacle, from, move)
                          : cast_at_solid(*this, obstacle, from, move);
}

[[gnu::flatten]] std::optional<Hit> Obstacles::cast(Vec2 from, Vec2 move) const {
  if (move == Vec2{}) return std::nullopt;
  const Vec2 tile = map != nullptr ? map->layout().tile : Vec2{HUGE_VAL, HUGE_VAL};
  const bool is_short = std::abs(move.x) <= leg_tiles * tile.x && std::abs(move.y) <= leg_tiles * tile.y;
  const double leg = is_short ? 1 : leg_tiles / longest({move.x / tile.x, move.y / tile.y});
  std::optional<Hit> first;
  for (double done = 0; done < 1 && !(first && first->time < done);) {
    const double next = std::min(done + leg, 1.0);
    for_each(bounds_of(from + move * done, from + move * next), [&](const Obstacle& obstacle) {
      if (const std::optional<Hit> hit = cast(obstacle, from, move))
        keep_first(*this, first, *hit, from, move);
    });
    done = next;
  }
  return first;
}

}  // namespace tilescope
