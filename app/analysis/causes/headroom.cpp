#include "analysis/causes/rule.hpp"

namespace tilescope::causes::headroom {

Fit by_geometry(const Clues& clues) {
  const Contact* face = clues.evidence.face();
  if (!is_entry(clues.verdict) || !clues.is_own_move || face == nullptr) return std::nullopt;
  const bool is_lifted = std::max(clues.correction.y, clues.went.y) < -clues.tolerance &&
                         (clues.slope_under(clues.end) || clues.slope_under(clues.start));
  const bool is_overhead =
      face->surface.normal.y >= 0 && face->owner().end().y < clues.end.end().y - clues.tolerance;
  return fits_if(is_lifted && is_overhead);
}

constexpr CauseInfo info{
    .key = "headroom",
    .symptom = "is lifted up to {by} px into a ceiling by a slope",
    .shows = "A slope lifted the box into something above it.",
    .mistake = "The position is set from the slope's height with no test of the space there.",
    .cure = "Treat the lift as a move. If it is blocked, stop x where the box still fits.",
    .by_geometry = by_geometry,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::headroom
