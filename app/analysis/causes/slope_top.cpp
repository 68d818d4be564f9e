#include "analysis/causes/rule.hpp"

namespace tilescope::causes::slope_top {

Fit by_geometry(const Clues& clues) {
  const Direction direction = clues.frame.judgement.direction;
  if (clues.verdict != Verdict::snagged || axis_of(direction) != Axis::x) return std::nullopt;
  std::optional<Contact> slope = clues.slope_rising(direction);
  // A foot sensor may be above the slope while the box's corner is in the hill.
  if (!slope) slope = clues.ahead(Direction::down, clues.start.size.x / 2);
  if (!slope || dot(slope->surface.normal, unit_vector(direction)) >= 0) return std::nullopt;
  const std::optional<Contact> wall = clues.buried_wall(direction, clues.evidence.lost);
  // A wall at the slope's low end is a seam in the floor before it.
  return fits_if(wall &&
                 (low_end_of(slope->surface) - wall->surface.ends[0].x) * slope->surface.normal.x > 0);
}

Fit by_experiment(const Reproduction& repro) {
  const Clues& clues = repro.whole_clues;
  if (!by_geometry(clues)) return std::nullopt;
  const std::optional<Contact> slope = clues.slope_rising(clues.frame.judgement.direction);
  return slope ? fits_if(repro.climbs(slope->surface), "In the middle of that slope, it climbs.")
               : Conclusion();
}

constexpr CauseInfo info{
    .key = "slope-top",
    .symptom = "stops just before the top of a slope",
    .shows = "On a slope, the side of the next tile stopped the box, though the slope hides it.",
    .mistake =
        "The wall test uses the whole box, whose corner is sunk into the ground ahead, or it runs before the "
        "box is lifted.",
    .cure =
        "On a slope, leave the lowest part of the box out of the wall test, or skip every face that a slope "
        "covers.",
    .engine_cure =
        "Make the slope's collider end exactly at the corner of the next tile's, or round off the bottom "
        "corners of the player's shape.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::slope_top
