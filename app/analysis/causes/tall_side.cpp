#include "analysis/causes/rule.hpp"

namespace tilescope::causes::tall_side {

Fit by_geometry(const Clues& clues) {
  if (clues.verdict != Verdict::ejected && !is_entry(clues.verdict)) return std::nullopt;
  const std::optional<Contact> slope = clues.slope_under(clues.end);
  if (!slope || slope->surface.one_way) return std::nullopt;
  const bool is_lifted = std::max({clues.correction.y, clues.went.y, slope->gap_at_start}) < -clues.tolerance;
  // A box that began just downhill from the slope is below its line too.
  const bool began_behind =
      (clues.start.center().x - low_end_of(slope->surface)) * slope->surface.normal.x <= 0;
  const bool began_below = clues.start.end().y > slope->owner().end().y + clues.tolerance;
  return fits_if(is_lifted && (began_behind || began_below));
}

constexpr CauseInfo info{
    .key = "tall-side",
    .symptom = "pops on top of a slope from behind or below",
    .shows = "The box was lifted onto a slope that it met from the tall side or from below.",
    .mistake = "Whenever the foot is in a slope's cell and under its line, the box is put on top.",
    .cure =
        "Lift only a box that began on or above the slope. Treat its tall side and its underside as walls.",
    .by_geometry = by_geometry,
    .changes = change::splitting | change::symmetry,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::tall_side
