#include "hosts/inferred_sides.hpp"

#include "tilescope/limits.hpp"
#include "tilescope/obstacles.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {
namespace {

Sides sides_at_tiles(const Map& map, const Box& box, Vec2 short_by, double tolerance, double skin) {
  Sides sides = 0;
  for (const Axis axis : axes) {
    if (short_by[axis] == 0) continue;
    const Direction side = direction_on(axis, short_by[axis] > 0);
    CellRange beyond =
        map.covered(grown(box, per_axis([&](Axis on) { return -std::min(tolerance, box.size[on] / 4); })));
    const Index next = is_positive(side) ? map.ruler(axis).cell_at(box.end()[axis] + tolerance + skin)
                                         : map.ruler(axis).cell_before(box.at[axis] - tolerance - skin);
    if (next >= beyond[axis].first && next <= beyond[axis].last) continue;
    beyond[axis] = {next, next};
    if (map.any(beyond, flag::wall | (side == Direction::down ? flag::one_way : 0))) sides |= bit(side);
  }
  return sides;
}

/// The normal of the face that the body of `world` touches on that side, if it were `inset` smaller.
std::optional<Vec2> touched_face(Obstacles world, Vec2 at, Direction side, double inset, double skin) {
  const Vec2 size = world.body.high - world.body.low;
  const Vec2 margin = per_axis([&](Axis axis) { return std::min(inset, size[axis] / 4); });
  world.radius = corner_radius(shrunk(world.box_at({}), margin));
  world.body = grown(world.body, margin * -1);
  // The inset moves a corner away on both axes, and a slope is farther along an axis than straight across.
  const double gap = 3 * inset + skin;
  const std::optional<Hit> hit = world.cast(at, unit_vector(side) * (gap * (1 + limits::gradient)));
  if (!hit || hit->distance(at) > gap) return std::nullopt;
  return hit->normal();
}

/// Whether a face that the box touches has a part in where it ended.
bool has_blocked(Vec2 normal, Vec2 move, Vec2 short_by, double walk) {
  if (dot(normal, short_by) < 0) return true;
  // A box that keeps to the ground downhill goes as far down as its move, or farther.
  return is_walkable(normal, walk) && move.y >= 0 && (short_by.y < 0 || (move.y > 0 && is_slope(normal)));
}

InferredContact contact_at_faces(const Obstacles& world, Vec2 at, Vec2 move, Vec2 short_by,
                                 const Habits& habits, double tolerance) {
  // Whole numbers cannot come flush with a slope.
  const double inset = std::max(tolerance, habits.numbers == Numbers::whole ? 0.5 : 0);
  const double width = world.body.high.x;
  Obstacles foot = world;
  foot.body = grown(world.body, {(std::min(std::max(habits.foot, tolerance), width) - width) / 2, 0});
  InferredContact contact;
  for (const Direction side : directions) {
    std::optional<Vec2> normal;
    if (side == Direction::down && habits.foot < width)
      normal = touched_face(foot, at, side, inset, habits.skin);
    if (!normal) normal = touched_face(world, at, side, inset, habits.skin);
    if (!normal || !has_blocked(*normal, move, short_by, habits.walk)) continue;
    const Direction blocked = side_blocked_by(*normal, habits.walk);
    contact.blocked |= bit(blocked);
    if (blocked == Direction::down && contact.normal == Vec2{}) contact.normal = *normal;
  }
  return contact;
}

}  // namespace

InferredContact inferred_contact(const Map& map, const Step& step, const StepResult& result,
                                 const Declared& declared, const Habits& habits, double tolerance) {
  if (step.wanted_size) return {};
  const Box box{result.at, step.box.size, declared.knows.round ? step.box.radius : 0};
  const Vec2 move = result.tried.value_or(step.move);
  const Vec2 short_by = step.box.at + move - result.at;
  const bool among_shapes = box.radius > 0 || (declared.knows.shapes && map.has_shapes());
  const Solids solids = declared.knows.solids ? step.solids : Solids();
  InferredContact contact;
  // A result that is out of range is far from every face, and too far to count cells to.
  if ((among_shapes || !solids.empty()) && within_limits(map, {box, {}})) {
    Obstacles world = obstacles_for(map, solids, box);
    if (!among_shapes) world.map = nullptr;
    if (step.ignore_one_way && declared.knows_drop) world.blocking = Blocking::solid;
    // A tolerance or a skin of any size may be asked for, and must not make the search for faces as large.
    const double most = longest(map.layout().tile);
    Habits bounded = habits;
    bounded.skin = std::min(habits.skin, most);
    contact = contact_at_faces(world, box.at, move, short_by, bounded, std::min(tolerance, most));
  }
  if (!among_shapes) contact.blocked |= sides_at_tiles(map, box, short_by, tolerance, habits.skin);
  if ((contact.blocked & bit(Direction::down)) != 0 && contact.normal == Vec2{})
    contact.normal = unit_vector(Direction::up);
  return contact;
}

}  // namespace tilescope
