#include "analysis/causes/rule.hpp"

namespace tilescope::causes::stale_axis {

/// The box came in by an exposed corner that neither half of the move reaches alone, and nothing was done.
Fit by_geometry(const Clues& clues) {
  const Contact* face = clues.entry();
  if (face == nullptr || !face->is_flat() || longest(clues.went - clues.move) > clues.tolerance)
    return std::nullopt;
  const auto is_exposed_ahead = [&](const Surface& surface) {
    const Contact side = clues.contact(clues.start, surface);
    return side.is_flat() && side.gap >= 0 && !side.is_buried;
  };
  return fits_if(std::ranges::count_if(clues.faces_of(face->surface), is_exposed_ahead) == 2);
}

Fit by_experiment(const Reproduction& repro) {
  const Contact* culprit = repro.entry();
  if (repro.is_plain() && repro.clues.verdict == Verdict::snagged) {
    const std::optional<WrongPush>& push = repro.push();
    if (push && !repro.clues.acts_from_outside(*push)) culprit = &push->face;
  }
  if (culprit == nullptr || !repro.runner.is_right_in_halves(repro.experiment)) return std::nullopt;
  return Conclusion{"The move is right on x alone and on y alone, in either order.", culprit->surface};
}

constexpr CauseInfo info{
    .key = "stale-axis",
    .symptom = "gets up to {by} px into corners, or catches on them, on diagonal moves",
    .shows = "Each half of a diagonal move is right alone, and the two together are not.",
    .mistake =
        "The test of one axis uses a position on the other that is out of date or not reached yet, or only "
        "the first hit is resolved.",
    .cure = "Finish x, and test y from the new x.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .changes = change::splitting | change::removing,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::stale_axis
