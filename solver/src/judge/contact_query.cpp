#include "contact_query.hpp"

#include "../query/escape.hpp"

namespace tilescope::detail {
namespace {

/// The cells that a body covers settle whether it overlaps whole tiles, and faster than obstacles do.
bool is_in_wall(const Obstacles& world, const CellRange& cells, Vec2 position, double depth) {
  if (!world.map->any(cells, flag::wall)) return !world.solids.empty() && world.holds(position, depth);
  const bool may_be_open =
      world.radius > 0 || (world.map->has_shapes() && world.map->any(cells, flag::unknown));
  return !may_be_open || world.holds(position, depth);
}

Contact contact_with(const ObstacleEdge& face) {
  return {face.edge(), owner_of(face.obstacle), face.obstacle.one_way, face.is_arc()};
}

}  // namespace

ContactQuery::ContactQuery(const Obstacles& world, const Tolerances& tolerances, double foot)
    : tolerances_(tolerances), size_(world.body.high), real_(world), shrunk_(world) {
  const Vec2 judged{foot < size_.x ? std::min(size_.x, std::max(foot, tolerances.least_foot())) : size_.x,
                    size_.y};
  inset_ =
      per_axis([&](Axis axis) { return std::min(tolerances.error, judged[axis] * Tolerances::most_inset); });
  real_.body = grown(world.body, (judged - size_) / 2);
  real_.radius = std::min(world.radius, largest_radius(judged));
  shrunk_ = shrunk_by(inset_);
}

Obstacles ContactQuery::shrunk_by(Vec2 inset) const {
  Obstacles shrunk = real_;
  shrunk.body = grown(real_.body, inset * -1);
  // A corner that is barely rounded still deflects the body, so the shrunk one keeps an arc there.
  shrunk.radius = std::max(real_.radius - std::min(inset.x, inset.y), real_.radius / 2);
  return shrunk;
}

ContactQuery ContactQuery::with(Movers movers) const {
  ContactQuery changed = *this;
  changed.real_.movers = changed.shrunk_.movers = movers;
  return changed;
}

ContactQuery ContactQuery::with(Blocking blocking) const {
  ContactQuery changed = *this;
  changed.real_.blocking = changed.shrunk_.blocking = blocking;
  return changed;
}

ContactQuery ContactQuery::with_box(const Box& box) const {
  Obstacles world = real_;
  world.body = {{}, box.size};
  world.radius = corner_radius(box);
  return {world, tolerances_};
}

ContactQuery ContactQuery::with_only(Solids solids) const {
  ContactQuery changed = *this;
  changed.real_.map = changed.shrunk_.map = nullptr;
  changed.real_.solids = changed.shrunk_.solids = solids;
  return changed;
}

ContactQuery ContactQuery::with_slivers() const {
  ContactQuery changed = *this;
  changed.sees_slivers_ = true;
  return changed;
}

double ContactQuery::slop() const {
  return tolerances_.error < tolerances_.least_inexact_error() ? longest(real_.slack)
                                                               : tolerances_.sliding_depth();
}

bool ContactQuery::overlaps(Vec2 position) const {
  const Bounds area = grown(Bounds{position + real_.body.low, position + real_.body.high}, inset_ * -1);
  return is_in_wall(shrunk_, cells_in(map(), area), position, slop());
}

bool ContactQuery::is_sunk(Vec2 position) const {
  return is_in_wall(real_, map().covered(box_at(position)), position, tolerances_.touching_depth());
}

bool ContactQuery::fits_in(const Bounds& positions) const {
  // If the body fits, it can slide up and left until it meets an obstacle or the end of the positions.
  const auto any_place_on = [&](Axis axis, auto test) {
    return test(positions.low[axis]) || shrunk_.any(positions, [&](const Obstacle& obstacle) {
      const double past = obstacle.bounds.high[axis];
      return !obstacle.one_way && past > positions.low[axis] && past <= positions.high[axis] && test(past);
    });
  };
  return any_place_on(Axis::x, [&](double x) {
    return any_place_on(Axis::y, [&](double y) { return !shrunk_.holds({x, y}, slop()); });
  });
}

bool ContactQuery::is_open(const Bounds& positions) const {
  const Bounds inside = grown(positions, Vec2{1, 1} * -tolerances_.touching_depth());
  return !real_.any(positions, [&](const Obstacle& obstacle) {
    return !obstacle.one_way && touches(obstacle.bounds, inside);
  });
}

Overlap ContactQuery::overlap_with(const Obstacle& obstacle, Vec2 position) const {
  const Separation nearest = obstacle.separation(position);
  const Vec2 normal = nearest.normal;
  const Vec2 push = normal * -nearest.distance;
  const Owner owner = owner_of(obstacle);
  if (obstacle.radius > 0) return {normal, push, -nearest.distance, owner};
  const Box place = owner.is_whole_tile() ? map().box_of(owner.cell) : obstacle.surface(nearest.index).owner;
  const Vec2 shared = intersection(box_at(position), place).size;
  return {normal, push, is_slope(normal) ? length(push) : std::min(shared.x, shared.y), owner};
}

std::optional<Vec2> ContactQuery::nearest_fit(Vec2 position, Vec2 reach) const {
  return nearest_way_out(real_, position, reach);
}

std::optional<Vec2> ContactQuery::way_out(Vec2 position, Vec2 reach) const {
  if (real_.radius > 0) return nearest_fit(position, reach);
  std::optional<Vec2> by_cells = nearest_free_of_tiles(map(), box_at(position), reach);
  if (by_cells) by_cells = *by_cells - real_.body.low;
  if (has_only_tiles()) return by_cells;
  const std::optional<Vec2> fit = nearest_fit(position, reach);
  if (!fit || (by_cells && is_sunk(*by_cells))) return fit;
  const CellRange cells = map().covered(box_at(*fit));
  if (map().any(cells, flag::unknown)) return fit;
  // The search by cells also decides ties, so that a solid that is not in the way changes nothing.
  const bool is_tie = by_cells && length(*by_cells - position) <= length(*fit - position) + real_.near;
  return is_tie || map().any(cells, flag::wall) ? by_cells : fit;
}

std::optional<Impact> ContactQuery::cast(Vec2 from, Vec2 move) const {
  const std::optional<Hit> hit = real_.cast(from, move);
  return hit ? std::optional(Impact{contact_with(*hit), hit->time}) : std::nullopt;
}

std::optional<Contact> ContactQuery::floor_from(Vec2 position, bool rightward, double walk,
                                                double reach) const {
  const std::optional<ObstacleEdge> floor = real_.floor_from(position, rightward, walk, reach);
  return floor ? std::optional(contact_with(*floor)) : std::nullopt;
}

Bounds ContactQuery::area_searched(const Bounds& positions, const FaceSearch& search) const {
  const Axis axis = axis_of(search.side);
  const Axis across = other(axis);
  const Bounds& body = real_.body;
  const bool positive = is_positive(search.side);
  const double side = (positive ? body.high : body.low)[axis];
  // The flat part of a round body's side may be a point, and right on a seam.
  const double margin = real_.radius > 0 ? std::max(search.margin, real_.near) : search.margin;
  return {oriented(axis, positions.low[axis] + side + (positive ? search.least_gap : -search.most_gap),
                   positions.low[across] + core().low[across] - margin),
          oriented(axis, positions.high[axis] + side + (positive ? search.most_gap : -search.least_gap),
                   positions.high[across] + core().high[across] + margin)};
}

bool ContactQuery::any_arc_contact(const Obstacles& world, const Obstacle& obstacle, const Bounds& area,
                                   bool as_sliver, const std::function<bool(const Contact&)>& test) const {
  // The very end of an arc faces along an axis, and would not pass for a slope.
  constexpr double inward = 0x1p-20;
  const double depth = as_sliver ? tolerances_.sliver_depth() : world.near;
  const double least = std::min(Tolerances::least_arc(obstacle.radius, depth), obstacle.radius / 4);
  const auto any_point = [&](const Arc& whole, const Arc& open) {
    const bool is_at_seam = open.chord() < least && (open.from == whole.from || open.to == whole.to);
    const std::optional<Arc> met = is_at_seam ? std::nullopt : clipped(open, area);
    if (!met) return false;
    const auto test_at = [&](double share) {
      const Vec2 normal = met->normal_at(share);
      const Vec2 point = met->point(normal);
      return test({{point, point, normal}, owner_of(obstacle), obstacle.one_way, true});
    };
    return test_at(0.5) || test_at(inward) || test_at(1 - inward);
  };
  const Bounds wider = grown(area, Vec2{1, 1} * (2 * least));
  for (std::size_t index = 0; index < obstacle.arc_count(); ++index) {
    if (!touches(obstacle.arc(index).bounds(), area)) continue;
    const std::optional<Arc> blocking = world.blocking_arc(obstacle, index);
    const std::optional<Arc> arc = blocking ? clipped(*blocking, wider) : std::nullopt;
    if (arc && world.any_open_part(*arc, depth, [&](const Arc& open) { return any_point(*blocking, open); }))
      return true;
  }
  return false;
}

bool ContactQuery::is_exposed(const Obstacles& world, const ObstacleEdge& face, const Bounds& area) const {
  const Direction outward = directions[face.index];
  if (owner_of(face.obstacle).is_whole_tile()) {
    const unsigned beside = map().flags(neighbour(face.obstacle.cell, outward));
    if ((beside & flag::unknown) == 0 && ((beside & flag::wall) != 0 || world.solids.empty()))
      return (beside & flag::wall) == 0;
  }
  // Look along a line in front of the face for a stretch with nothing solid within `clearance`, its owner
  // included. The tip of a piece has no length of its own, so each face is drawn out a little.
  const double stretch = tolerances_.least_open_stretch();
  const double clearance = tolerances_.burying_gap();
  const double distance = 2 * clearance;
  const Edge edge = face.edge();
  const Vec2 longer = oriented(axis_of(outward), 0.0, stretch);
  const Edge line{edge.from + edge.normal * distance - longer, edge.to + edge.normal * distance + longer,
                  edge.normal};
  return world.blocks(face.obstacle, face.index) &&
         world.is_face_in(line, grown(area, Vec2{1, 1} * (distance + stretch)), stretch, -clearance);
}

bool ContactQuery::is_sliver(const Edge& edge, const Bounds& area) const {
  const double near = tolerances_.near;
  const double least_length = tolerances_.touching_depth();
  if (real_.is_face_in(edge, area, least_length, tolerances_.sliver_depth())) return true;
  // A box in a gap that it just fits has only `near` to meet a face in, so there the ends are left out.
  const Vec2 along = edge.to - edge.from;
  const double extent =
      is_slope(edge.normal) ? std::min(std::abs(along.x), std::abs(along.y)) : length(along);
  if (extent <= 2 * near) return false;
  const Vec2 end = along * (near / extent);
  return real_.is_face_in({edge.from + end, edge.to - end, edge.normal}, area, least_length, near);
}

}  // namespace tilescope::detail
