#include "lint/stops.hpp"

#include <fmt/format.h>

#include "geometry/angles.hpp"
#include "lint/lips.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

std::optional<Contact> contact_on(const Contacts& contacts, Direction side) {
  const Vec2 way = unit_vector(side);
  for (const Contact& corner : contacts.corners_at(contacts.end, contacts.flush_gap)) {
    if (dot(corner.surface.normal, way) < 0) return corner;
  }
  if (auto open = contacts.ahead(side, 0)) return open;
  if (auto slope = contacts.slope_under(contacts.end); slope && dot(slope->surface.normal, way) < 0)
    return slope;
  if (auto touched = contacts.touched(side)) return touched;
  return contacts.met(side);
}

/// The lip at either end of the face, if the box lies along the surface that it is in.
std::optional<Lip> lip_on(const Contacts& contacts, const Surface& face, Direction side) {
  if (!contacts.map.has_shapes() && contacts.solids.empty()) return std::nullopt;
  const Axis across = other(axis_of(side));
  const Obstacles obstacles = obstacles_for(contacts.map, contacts.solids, contacts.end);
  const double near = contacts.flush_gap + contacts.map.layout().tile[across] / 64;
  for (const Vec2 end : face.ends) {
    const double outward = end[across] > contacts.end.center()[across] ? -1 : 1;
    const Corner corner{end, oriented(across, outward, is_positive(side) ? -1.0 : 1.0)};
    const std::optional<Lip> lip = lip_at(obstacles, corner, across);
    if (lip && std::abs((lip->stopped.at - contacts.end.at)[across]) <= near) return lip;
  }
  return std::nullopt;
}

std::string obstacle_words(const Contact& contact, bool is_floating) {
  const Surface& face = contact.surface;
  if (is_arc(face)) return "a corner";
  if (is_slope(face.normal))
    return fmt::format("a slope of {} degrees", brief(to_tenths(slope_degrees(gradient_of(face.normal)))));
  if (contact.is_buried) return "a hidden face";
  if (face.one_way) return "a one-way platform";
  return is_floating || face.normal.y == 0 ? "a wall" : face.normal.y < 0 ? "the floor" : "the ceiling";
}

/// A point just inside the face's owner, where the box is nearest to it.
Vec2 point_behind(const Surface& face, const Box& box, double depth) {
  const Vec2 along = face.ends[1] - face.ends[0];
  const Box shared = intersection(box_of(bounds_of(face.ends[0], face.ends[1])), box);
  const double share = along == Vec2{} ? 0 : dot(shared.center() - face.ends[0], along) / dot(along, along);
  return face.ends[0] + along * std::clamp(share, 0.01, 0.99) - face.normal * depth;
}

}  // namespace

Sides sides_that_lose(const Frame& frame, const JudgeSettings& settings) {
  Sides sides = 0;
  const Frame& last = frame.last();
  if (last.kind() == StepKind::resize || !is_finite(last.result.at)) return sides;
  const Vec2 lost = last.target().at - last.end().at;
  for (const Axis axis : axes) {
    const double move = last.query.step.move[axis];
    const bool is_held = std::abs(move - lost[axis]) <= settings.tolerance;
    if (std::abs(lost[axis]) > settings.tolerance + (is_held ? 0 : settings.habits.skin))
      sides |= bit(direction_on(axis, lost[axis] > 0));
  }
  return sides;
}

std::optional<Stoppage> stop_of(const Map& map, const Frame& frame, const JudgeSettings& settings,
                                const Origins* origins) {
  const Sides losing = sides_that_lose(frame, settings);
  // The floor comes last, since it stops nearly every frame.
  for (const Direction side : {Direction::left, Direction::right, Direction::up, Direction::down}) {
    if ((losing & bit(side)) == 0) continue;
    const Contacts contacts{map, frame.last(), settings};
    const std::optional<Contact> contact = contact_on(contacts, side);
    if (!contact) continue;
    const Surface& face = contact->surface;
    const double gone = dot(contacts.end.at - contacts.start.at, unit_vector(side));
    const char* verb = gone < -contacts.flush_gap                           ? "Pushed"
                       : is_slope(face.normal) && gone > contacts.flush_gap ? "Slowed"
                                                                            : "Stopped";
    Stoppage stop{side, verb, obstacle_words(*contact, settings.habits.floating)};
    Vec2 point = point_behind(face, contacts.end, longest(map.layout().tile) / 4096);
    if (const std::optional<Lip> lip = lip_on(contacts, face, side)) {
      stop.obstacle = fmt::format("a {} px lip", brief(lip->step()));
      point = lip->in_high;
    }
    // What moves is no longer where the level has it.
    const std::optional<Owner> owner =
        origins != nullptr && contact->move == Vec2{} ? origins->collider_at(point) : std::nullopt;
    if (owner) {
      stop.origin = origins->origin_of(*owner);
    } else if (face.is_solid) {
      stop.origin = {.node = "at " + brief(face.owner.at), .node_noun = "a solid"};
    } else {
      stop.origin.cell = face.cell;
    }
    return stop;
  }
  return std::nullopt;
}

std::string stop_sentence(const Stoppage& stop) {
  return fmt::format("{} by {}: {}.", stop.verb, stop.obstacle, origin_words(stop.origin));
}

std::string stop_json(const Stoppage& stop) {
  return origin_json(stop.origin).text("side", side_name(stop.side)).text("what", stop.obstacle).line();
}

}  // namespace tilescope
