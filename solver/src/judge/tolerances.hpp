// Every margin by which the judge excuses a result.
#pragma once

#include "tilescope/geometry.hpp"

namespace tilescope::detail {

/// The margins of one step. All are in pixels, unless their comment names another unit.
struct Tolerances {
  /// The caller's tolerance, raised to what the game's numbers lose by rounding.
  double asked = 0;
  /// An error up to this is no fault. It is `asked`, or more where the game's numbers cannot lie on a face.
  double error = 0;
  /// The habit of that name, or more where whole numbers cannot come flush with a face.
  double skin = 0;
  /// Obstacles::near: two places closer than this are one, for `swept` and for the contact query.
  double near = 0;

  /// A share of a coordinate: two steps between neighbouring 32-bit floats.
  static constexpr double float32_rounding = 0x1p-22;
  /// In pixels or subpixels. A face this near can matter, since both the box and its move are rounded.
  static constexpr double spacing_reach = 2;
  /// In pixels or subpixels. A box rests less than one above a floor. At a full one it is in the air.
  static constexpr double spacing_rest = 0.98;
  /// A share of a subpixel. A log that is printed with nine digits is off by less.
  static constexpr double subpixel_rounding = 1.0 / 256;
  /// A share of a tile. Fixed point may lose this much of every move unnoticed: an 8th of a pixel, mostly.
  static constexpr double unnoticed_loss = 1.0 / 128;
  /// A share of the box's side. No margin shrinks it by more, so that half of the box is always left.
  static constexpr double most_inset = 1.0 / 4;
  /// A share of a tile's height. Games look for the ground a pixel below the feet, and tiles are mostly 16.
  static constexpr double ground_probe = 1.0 / 16;
  /// In degrees, for the normals that engines estimate. Godot alone adds 0.57.
  static constexpr double angle_error = 1;
  /// This keeps a drift of exactly the limit on the right side of it, however the sum rounds.
  static constexpr double drift_rounding = 1e-9;

  /// The least `error` near slopes, and in rides and resizes. No double lies exactly on a slope, so a sound
  /// solver may be off by `near` at each of several contacts.
  double least_inexact_error() const { return 32 * near; }
  /// How far short of a flat face a box may stop.
  double stop_reach() const { return error + skin; }
  /// How near the shrunk box must come to a face to meet it: what it was shrunk by, and `stop_reach`.
  double contact_reach() const { return 2 * std::max(error, least_inexact_error()) + skin; }
  /// How far on one axis the nearest way out can be, for a box that has one within `error` on each.
  double sunk_reach() const { return 2 * error; }
  /// How far past its way out a box may be pushed. A skin may keep it off a face on each axis.
  double throw_margin() const { return error + 2 * skin; }
  /// A skin that catches on a corner keeps the box at least this far from it. A box that sticks does not.
  double least_skin_gap() const { return std::min(skin / 4, 2 * error); }
  /// How much deeper sunk feet may go in a step, and still be standing. Falling is faster from its first
  /// frame.
  double settling() const { return asked / 16; }

  /// A shorter stretch of an edge is what rounding leaves at a seam, and is no face.
  double least_face() const { return std::max(error / 64, 8 * near); }
  /// The same for an arc. One that a flat floor hides still runs that far before it is `depth` below it.
  static double least_arc(double radius, double depth) { return 1.5 * std::sqrt(2 * radius * depth); }
  /// The width given to a foot sensor of none. It is far below `error`, and leaves an inside to overlap with.
  double least_foot() const { return std::max(error / 256, 16 * near); }
  /// A box that is no deeper than this in a piece or a solid only touches it, as in is_free().
  double touching_depth() const { return near / 2; }
  /// How far behind a slope or a one-way top `swept` may be, and still go along it.
  double sliding_depth() const { return 2 * near; }
  /// How far from a face an exact solver may be when it stops there.
  double exact_reach() const { return 4 * near; }
  /// How far past its end a one-way slope stops a path, so that none slips between two that meet. It lies
  /// between the two above.
  double seam_overlap() const { return 3 * near; }
  /// The depth at which a lip is looked for. At `near`, the top of every seam would pass for one.
  double sliver_depth() const { return near / 8; }
  /// A neighbour this near buries a flat face. It is also the lowest lip, and below any that stops `swept`.
  double burying_gap() const { return near / 2; }
  /// How much of a flat face must be unburied. It is a few times the rounding of a coordinate.
  double least_open_stretch() const { return near / 4; }
};

}  // namespace tilescope::detail
