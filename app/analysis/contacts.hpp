// The faces that the box of a frame touches, enters or passes. A face's owner is a tile, a piece of a shaped
// tile, or a solid, and a Surface stands for both the face and its owner.
#pragma once

#include "play/player.hpp"
#include "tilescope/obstacles.hpp"

namespace tilescope {

struct Contact {
  Surface surface;
  double gap = 0;           ///< From the box to the face. It is negative past the face.
  double gap_at_start = 0;  ///< The same from the frame's start to the face's line, where that then was.
  bool is_buried = false;   ///< Something solid lies against the face there.
  Vec2 move{};              ///< That of its solid.

  const Box& owner() const { return surface.owner; }
  bool is_flat() const { return !is_slope(surface.normal); }
};

enum class Faces : std::uint8_t {
  exposed,  ///< Those that can rightly stop a box.
  buried,
  all  ///< With the sides and undersides of what is one-way, at which a flawed solver may stop.
};

struct ContactSearch {
  Direction side = Direction::down;  ///< The side of the box that looks at the face.
  double least_gap = 0;
  double most_gap = 0;
  Faces faces = Faces::exposed;
  /// Whether it is enough that the face is beside some part of the move, or touches it. Otherwise the box
  /// itself must be in front of the face.
  bool along_move = false;
  std::optional<Surface> owner{};  ///< With one, only its faces count.
};

/// The map and the settings must outlive it. Solids are where their moves end, unless it says otherwise.
struct Contacts {  // NOLINT(*-member-init): it cannot be made without its references
  const Map& map;
  Frame frame;
  const JudgeSettings& settings;
  Box start = frame.start();
  Box end = frame.end();
  Box target = frame.target();
  Solids solids = frame.query.step.solids;
  /// What rounding may put between two places that should be one.
  double rounding = obstacles_for(map, {}, start).near;
  double tolerance = std::max(settings.tolerance, rounding);
  /// A box that is this near to a face is flush with it.
  double flush_gap = tolerance + settings.habits.skin;
  /// The same for a slope, on which a game in whole pixels cannot stand exactly.
  double slope_flush_gap = flush_gap + (settings.habits.numbers == Numbers::whole ? 1 : 0);

  /// The gap of a box to a face's line. A floor slope is met by the foot sensor, if the game has one.
  double gap(const Box& box, const Surface& face) const;
  Contact contact(const Box& box, const Surface& face) const;
  /// All the faces of that owner: a flat one for each Direction, which may be a point, and then its slopes.
  std::vector<Surface> faces_of(const Surface& owner) const;
  bool has_slope(const Surface& owner) const { return faces_of(owner).size() > directions.size(); }
  bool starts_free() const;

  std::optional<Contact> nearest(const Box& box, const ContactSearch& search) const;
  /// Any face that the result is flush with on that side.
  std::optional<Contact> touched(Direction side, const std::optional<Surface>& owner = {}) const;
  /// The first exposed face that the result would meet within that distance.
  std::optional<Contact> ahead(Direction side, double distance) const;
  /// An exposed face that the box touched on that side, anywhere on its way.
  std::optional<Contact> met(Direction side) const;
  /// A buried wall that the result touches, or would within that distance.
  std::optional<Contact> buried_wall(Direction side, double distance) const;

  /// The floor slope, of any gradient, of a piece that the box stands on, if only on its tip.
  std::optional<Contact> slope_under(const Box& box) const;
  /// The walkable slope that the result stands on, if it rises in that direction.
  std::optional<Contact> slope_rising(Direction direction) const;
  /// The moving solid that the box stood on as the frame began.
  std::optional<Contact> carrier() const;

  /// The corners that a round body meets at `box`, or is within `reach` of, the deepest first.
  std::vector<Contact> corners_at(const Box& box, double reach) const;
  /// The walls that a box is in, the deepest first, each with the face that the frame's box came in by.
  std::vector<Contact> overlapped(const Box& box) const;
  /// The faces on the straight line from the start to the result, in the order of meeting them.
  std::vector<Contact> crossed() const;
};

/// The top face of each tile, piece and solid that reaches into `area`.
std::vector<Surface> owners_in(const Map& map, Solids solids, const Box& area);
/// The pieces of one tile count as one owner.
bool has_same_owner(const Surface& a, const Surface& b);
/// The one of `solids` that the surface belongs to.
const Solid& solid_of(Solids solids, const Surface& surface);

/// Whether it is a corner that a round body meets, or a point of a round solid.
inline bool is_arc(const Surface& face) {
  return is_slope(face.normal) && face.ends[0] == face.ends[1];
}
/// The point of the box that reaches farthest against a face with this unit normal.
Vec2 corner_against(const Box& box, Vec2 normal);

/// The x of the lower end of a floor slope.
inline double low_end_of(const Surface& slope) {
  return slope.ends[slope.normal.x < 0 ? 0 : 1].x;
}
/// How far `side` of the box is from the face of `owner` that looks at it. It is negative past that face.
double gap_to(const Box& box, Direction side, const Box& owner);
/// The side of `box` on which `owner` lies along `axis`.
Direction side_towards(const Box& box, Axis axis, const Box& owner);

/// All that the step's move would cross.
inline Box swept_by(const Step& step) {
  return hull(step.box, {step.box.at + step.move, step.box.size});
}
inline bool lies_inside(const Map& map, const CellRange& cells) {
  return intersection(cells, map.cells()) == cells;
}
/// Whether a solid that moves is in `area` at some time in its move.
bool has_mover_in(Solids solids, const Box& area);
/// The most by which neighbouring 32-bit floats differ at that place.
inline double float32_spacing(Vec2 place) {
  return 0x1p-23 * longest(place);
}

/// What stands on the ground: the box, or its foot sensor if it has that habit.
Box foot_of(const Box& box, const JudgeSettings& settings);
Obstacles obstacles_for_foot(const Map& map, Solids solids, const Box& box, const JudgeSettings& settings);

}  // namespace tilescope
