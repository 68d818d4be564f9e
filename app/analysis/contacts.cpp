#include "analysis/contacts.hpp"

#include "base/lists.hpp"

namespace tilescope {
namespace {

/// A box in a thick wall may overlap thousands of tiles, of which a few say it all.
constexpr std::size_t most_contacts = 16;

/// The corner of an owner that is nearest to a box, if one of them is round there. `owner` is as a point
/// meets it.
std::optional<Surface> corner_facing(Obstacle owner, const Box& box) {
  owner.body = {{}, box.size};
  owner.bounds.low = owner.bounds.low - box.size;
  owner.radius += corner_radius(box);
  if (owner.radius == 0) return std::nullopt;
  const Separation nearest = owner.separation(box.at);
  return nearest.is_arc ? std::optional(owner.surface(nearest.index, nearest.normal)) : std::nullopt;
}

/// Calls `visit(const std::vector<Surface>&)` with the faces of each tile, piece and solid in `area`. They
/// include the corners that face the `bodies`.
template <class Function>
void for_each_owner(const Map& map, Solids solids, const Box& area, Function visit,
                    std::initializer_list<Box> bodies = {}) {
  std::vector<Surface> faces;
  const auto offer = [&](const Obstacle& obstacle) {
    faces.clear();
    for (std::size_t index = 0; index < obstacle.edge_count(); ++index)
      faces.push_back(obstacle.surface(index));
    for (const Box& body : bodies) {
      if (const std::optional<Surface> corner = corner_facing(obstacle, body)) faces.push_back(*corner);
    }
    visit(faces);
  };
  // A solid outside has no end, and only its first ring of cells has an exposed face.
  const Bounds with_ring = bounds_of(grown(map.box_of(map.cells()), map.layout().tile / 2));
  if (touches(bounds_of(area), with_ring))
    Obstacles{.map = &map}.for_each(intersection(bounds_of(area), with_ring), offer);
  Obstacles{.solids = solids}.for_each(bounds_of(area), offer);
}

/// The part of a box that the judge keeps out of walls.
Box core_of(const Contacts& of, const Box& box) {
  const Box foot = foot_of(box, of.settings);
  return shrunk(foot, per_axis([&](Axis axis) { return std::min(of.tolerance, foot.size[axis] / 4); }));
}

Box body_against(const Contacts& of, const Box& box, const Surface& face) {
  return is_slope(face.normal) && face.normal.y < 0 ? foot_of(box, of.settings) : box;
}

double gap_to_line(const Box& box, const Surface& face) {
  return dot(face.normal, corner_against(box, face.normal) - face.ends[0]) + 0.0;
}

/// The face that a box is least far behind. The box overlaps the owner if it is behind even that one.
const Surface& nearest_face(const Box& box, const std::vector<Surface>& faces) {
  return *std::ranges::max_element(faces, {}, [&](const Surface& face) { return gap_to_line(box, face); });
}

/// Seen from a solid that moves, the box begins elsewhere.
Box start_seen_from(const Contacts& of, const Surface& face) {
  return placed_at(of.start, face.is_solid ? of.start.at + solid_of(of.solids, face).move : of.start.at);
}

/// It looks just outside the part of the face that is nearest to the box.
bool is_buried_at(const Contacts& of, const Surface& face, const Box& box) {
  if (is_arc(face)) {
    const Obstacles world = obstacles_for(of.map, of.solids, box);
    return world.holds(box.at + face.ends[0] - corner_against(box, face.normal), world.near);
  }
  const Vec2 along = face.ends[1] - face.ends[0];
  if (along == Vec2{} || face.one_way) return false;
  const double share = std::clamp(dot(box.center() - face.ends[0], along) / dot(along, along), 0.01, 0.99);
  const Vec2 outside = face.ends[0] + along * share + face.normal * (length(along) / 4096);
  return Obstacles{.map = &of.map, .solids = of.solids, .near = of.rounding}.holds(outside, -of.rounding);
}

struct RankedFace {
  double rank = 0;
  Surface face;
};

/// The face by which the straight move enters an owner, ranked by the share of the move before that. For a
/// box that began inside, it is the nearest face, and the rank is the negative gap to it.
std::optional<RankedFace> entry_into(const Contacts& of, const std::vector<Surface>& faces) {
  const Box start = core_of(of, start_seen_from(of, faces.front()));
  const Box end = core_of(of, of.end);
  RankedFace entry{-HUGE_VAL, faces.front()};
  double exit = 1;
  for (const Surface& face : faces) {
    const double before = gap_to_line(start, face);
    const double after = gap_to_line(end, face);
    if (before >= 0 && after >= 0) return std::nullopt;
    if (after >= 0) exit = std::min(exit, before / (before - after));
    const double time = before >= 0 ? before / (before - after) : before;
    if (time >= entry.rank) entry = {time, face};
  }
  return entry.rank < exit ? std::optional(entry) : std::nullopt;
}

/// Keeps the few of the least rank, in order.
void keep_best(std::vector<RankedFace>& best, const RankedFace& found) {
  best.insert(std::ranges::upper_bound(best, found.rank, {}, &RankedFace::rank), found);
  if (best.size() > most_contacts) best.pop_back();
}

std::vector<Contact> contacts_of_result(const Contacts& of, const std::vector<RankedFace>& faces) {
  return mapped(faces, [&](const RankedFace& ranked) { return of.contact(of.end, ranked.face); });
}

/// How far a box reaches past the nearer end of a face, along `axis`. It is negative if they are apart.
double reach_along(const Box& box, const Surface& face, Axis axis) {
  const auto [low, high] = std::minmax(face.ends[0][axis], face.ends[1][axis]);
  return std::min(box.end()[axis] - low, high - box.at[axis]);
}

}  // namespace

double Contacts::gap(const Box& box, const Surface& face) const {
  return gap_to_line(body_against(*this, box, face), face);
}

Contact Contacts::contact(const Box& box, const Surface& face) const {
  return {face, gap(box, face), gap(start_seen_from(*this, face), face), is_buried_at(*this, face, box),
          face.is_solid ? solid_of(solids, face).move : Vec2{}};
}

std::vector<Surface> Contacts::faces_of(const Surface& owner) const {
  const auto is_given = [&](const Surface& face) {
    return (face.ends == owner.ends || is_arc(owner)) && face.owner == owner.owner &&
           has_same_owner(face, owner);
  };
  std::vector<Surface> found{owner};
  for_each_owner(map, solids, {owner.owner.center(), {}}, [&](const std::vector<Surface>& faces) {
    if (std::ranges::any_of(faces, is_given)) found = faces;
  });
  return found;
}

bool Contacts::starts_free() const {
  Obstacles world = obstacles_for_foot(map, solids, start, settings);
  world.movers = Movers::at_start;
  return !world.holds(start.at, rounding);
}

std::optional<Contact> Contacts::nearest(const Box& box, const ContactSearch& search) const {
  const Axis axis = axis_of(search.side);
  const Axis across = other(axis);
  const Box swept = hull(start, target);
  const Box lane = search.along_move ? hull(swept, box) : box;
  const double least_reach = search.along_move ? -tolerance : std::min(tolerance, box.size[across] / 4);
  Box area = hull(box, {box.at + unit_vector(search.side) * search.most_gap, box.size});
  area.at[across] = lane.at[across];
  area.size[across] = lane.size[across];

  std::optional<Contact> best;
  std::tuple<double, bool, bool, bool, bool, double> best_rank;
  const auto consider = [&](const Surface& face) {
    const bool is_flat = !is_slope(face.normal);
    const double apart = gap(box, face);
    const bool is_flush = std::abs(apart) <= (is_flat ? flush_gap : slope_flush_gap);
    const double distance = is_flush ? apart : apart / std::abs(face.normal[axis]);
    if ((is_flat || !is_flush) && (distance < search.least_gap || distance > search.most_gap)) return;
    // Only a corner of the box meets a slope.
    const Box corner{corner_against(body_against(*this, box, face), face.normal), {}};
    // The flat part of a round box's side may be a point, and still counts as overlapping.
    const double reach = reach_along(is_flat ? lane : corner, face, across) -
                         (is_flat ? std::max(box.radius - 2 * tolerance, 0.0) : 0);
    if (reach <= (is_flat ? least_reach : -slope_flush_gap)) return;
    const bool is_grazed = is_flat && reach <= tolerance;
    if (face.one_way && face.normal.y >= 0 && (search.faces != Faces::all || is_grazed)) return;

    // Of several flush faces, the one that would most plainly stop a box comes first. So what is one-way is
    // blamed only if no wall that the move runs into has a face in the same line.
    const bool is_wall_in_the_way = !face.one_way && overlaps(swept, face.owner);
    const std::tuple rank{is_flush ? 0 : distance,
                          face.ends[0] == face.ends[1],
                          is_grazed,
                          !is_flat,
                          !is_wall_in_the_way,
                          -intersection(box, face.owner).size[across]};
    if (best && rank >= best_rank) return;
    Contact found = contact(box, face);
    if (search.faces != Faces::all && found.is_buried != (search.faces == Faces::buried)) return;
    found.gap = distance;
    best = found;
    best_rank = rank;
  };
  for_each_owner(map, solids, grown(area, {slope_flush_gap, slope_flush_gap}),
                 [&](const std::vector<Surface>& faces) {
                   if (search.owner && !has_same_owner(faces.front(), *search.owner)) return;
                   for (const Surface& face : faces) {
                     if (dot(face.normal, unit_vector(search.side)) < 0) consider(face);
                   }
                 },
                 {box});
  return best;
}

std::optional<Contact> Contacts::touched(Direction side, const std::optional<Surface>& owner) const {
  return nearest(end, {side, -tolerance, flush_gap, Faces::all, true, owner});
}

std::optional<Contact> Contacts::ahead(Direction side, double distance) const {
  return nearest(end, {side, -tolerance, distance + flush_gap});
}

std::optional<Contact> Contacts::met(Direction side) const {
  if (const std::optional<Contact> flush = ahead(side, 0)) return flush;
  const double gone = std::abs((end.at - start.at)[axis_of(side)]);
  const double move = std::abs(frame.query.step.move[axis_of(side)]);
  const std::optional<Contact> passed =
      nearest(hull(start, end), {side, -gone - tolerance, move + flush_gap});
  return passed ? std::optional(contact(end, passed->surface)) : std::nullopt;
}

std::optional<Contact> Contacts::buried_wall(Direction side, double distance) const {
  const std::optional<Contact> wall =
      nearest(end, {side, -slope_flush_gap, distance + slope_flush_gap, Faces::buried});
  return wall && wall->is_flat() ? wall : std::nullopt;
}

std::optional<Contact> Contacts::slope_under(const Box& box) const {
  if (!map.has_shapes()) return std::nullopt;
  const Box foot = foot_of(box, settings);
  const double slack = 2 * slope_flush_gap;
  std::optional<Contact> nearest_slope;
  for_each_owner(map, solids, grown(foot, {slack, slack}), [&](const std::vector<Surface>& faces) {
    const auto is_stood_on = [&](const Surface& face) {
      return face.normal.y < 0 && std::abs(gap_to_line(foot, face)) <= slack;
    };
    if (gap_to_line(foot, nearest_face(foot, faces)) > slack || std::ranges::none_of(faces, is_stood_on))
      return;
    for (const Surface& face : faces) {
      const bool is_nearer = !nearest_slope || std::abs(gap(box, face)) < std::abs(nearest_slope->gap);
      if (is_slope(face.normal) && face.normal.y < 0 && is_nearer) nearest_slope = contact(box, face);
    }
  });
  return nearest_slope;
}

std::optional<Contact> Contacts::slope_rising(Direction direction) const {
  const std::optional<Contact> slope = slope_under(end);
  const bool rises = slope && slope->surface.normal.x * unit_vector(direction).x < 0 &&
                     std::abs(slope->gap) <= 2 * slope_flush_gap &&
                     is_walkable(slope->surface.normal, settings.habits.walk);
  return rises ? slope : std::nullopt;
}

std::optional<Contact> Contacts::carrier() const {
  const Obstacles before{.solids = solids, .movers = Movers::at_start};
  std::optional<Contact> found;
  before.for_each(bounds_of(grown(start, {slope_flush_gap, slope_flush_gap})), [&](const Obstacle& obstacle) {
    const Surface top = obstacle.surface(static_cast<std::size_t>(Direction::up));
    if (obstacle.solid->moves() && std::abs(gap(start, top)) <= slope_flush_gap)
      found = {.surface = top, .move = obstacle.solid->move};
  });
  return found;
}

std::vector<Contact> Contacts::corners_at(const Box& box, double reach) const {
  std::vector<RankedFace> deepest;
  for_each_owner(map, solids, grown(box, {reach, reach}),
                 [&](const std::vector<Surface>& faces) {
                   const Surface& corner = faces.back();
                   if (is_arc(corner) && gap(box, corner) <= reach)
                     keep_best(deepest, {gap(box, corner), corner});
                 },
                 {box});
  return mapped(deepest, [&](const RankedFace& ranked) { return contact(box, ranked.face); });
}

std::vector<Contact> Contacts::overlapped(const Box& box) const {
  const Box core = core_of(*this, box);
  std::vector<RankedFace> deepest;
  for_each_owner(
      map, solids, core,
      [&](const std::vector<Surface>& faces) {
        const Surface& nearest_way_out = nearest_face(core, faces);
        const double apart = gap_to_line(core, nearest_way_out);
        if (apart >= 0 || nearest_way_out.one_way) return;
        const std::optional<RankedFace> entry = entry_into(*this, faces);
        keep_best(deepest, {apart, entry && !is_arc(nearest_way_out) ? entry->face : nearest_way_out});
      },
      {core});
  return contacts_of_result(*this, deepest);
}

std::vector<Contact> Contacts::crossed() const {
  Box area = hull(start, end);
  for (const Solid& solid : solids) area = hull(area, {start.at + solid.move, start.size});
  std::vector<RankedFace> first;
  for_each_owner(
      map, solids, area,
      [&](const std::vector<Surface>& faces) {
        const std::optional<RankedFace> entry = entry_into(*this, faces);
        if (!entry) return;
        const Surface& face = entry->face;
        const bool began_inside = entry->rank < 0;
        if (face.one_way && (began_inside || face.normal.y >= 0 || frame.query.step.ignore_one_way)) return;
        if (!began_inside || gap(end, face) < gap(start, face)) keep_best(first, *entry);
      },
      {core_of(*this, start), core_of(*this, end)});
  return contacts_of_result(*this, first);
}

std::vector<Surface> owners_in(const Map& map, Solids solids, const Box& area) {
  std::vector<Surface> owners;
  for_each_owner(map, solids, area, [&](const std::vector<Surface>& faces) { owners.push_back(faces[0]); });
  return owners;
}

bool has_same_owner(const Surface& a, const Surface& b) {
  if (!a.is_solid || !b.is_solid) return a.is_solid == b.is_solid && a.cell == b.cell;
  // Moving a solid to another map and back may round its place.
  return length(a.owner.at - b.owner.at) + length(a.owner.size - b.owner.size) <= 1e-6 * length(a.owner.size);
}

const Solid& solid_of(Solids solids, const Surface& surface) {
  const auto misfit = [&](const Solid& solid) {
    return std::pair(
        length(solid.moved().at - surface.owner.at) + length(solid.box.size - surface.owner.size),
        solid.one_way != surface.one_way);
  };
  return *std::ranges::min_element(solids, {}, misfit);
}

Vec2 corner_against(const Box& box, Vec2 normal) {
  return per_axis([&](Axis axis) {
    return normal[axis] < 0 ? box.end()[axis] - box.radius * (1 + normal[axis])
                            : box.at[axis] + box.radius * (1 - normal[axis]);
  });
}

double gap_to(const Box& box, Direction side, const Box& owner) {
  const Axis axis = axis_of(side);
  return is_positive(side) ? owner.at[axis] - box.end()[axis] : box.at[axis] - owner.end()[axis];
}

Direction side_towards(const Box& box, Axis axis, const Box& owner) {
  return direction_on(axis, owner.center()[axis] > box.center()[axis]);
}

bool has_mover_in(Solids solids, const Box& area) {
  return std::ranges::any_of(solids, [&](const Solid& solid) {
    return solid.moves() && overlaps(hull(solid.box, solid.moved()), area);
  });
}

Box foot_of(const Box& box, const JudgeSettings& settings) {
  const double width = std::min(box.size.x, std::max(settings.habits.foot, settings.tolerance / 256));
  const Box foot = grown(box, {(width - box.size.x) / 2, 0});
  return with_size(placed_at(box, foot.at), foot.size);
}

Obstacles obstacles_for_foot(const Map& map, Solids solids, const Box& box, const JudgeSettings& settings) {
  Obstacles world = obstacles_for(map, solids, box);
  const Box foot = foot_of(placed_at(box, {}), settings);
  world.body = bounds_of(foot);
  world.radius = corner_radius(foot);
  return world;
}

}  // namespace tilescope
