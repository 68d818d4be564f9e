#include "analysis/causes/rule.hpp"

namespace tilescope::causes::sticky {

Fit of_push(const Clues& clues, const std::optional<WrongPush>& push) {
  if (clues.verdict != Verdict::snagged || !push || clues.acts_from_outside(*push)) return std::nullopt;
  const Surface& culprit = push->face.surface;
  if (push->is_anchored) {
    if (clues.frame.judgement.by <= clues.evidence.lost + clues.tolerance) return std::nullopt;
    return blame(culprit, "It meets the {}'s corner, and both axes stop.", noun_for(culprit));
  }
  if (!clues.is_pushed_across()) return std::nullopt;
  const Axis axis = axis_of(push->direction);
  return blame(culprit, "The hit on {} also ends the move on {}.", name_of(other(axis)), name_of(axis));
}

Fit by_geometry(const Clues& clues) {
  // On a slope, or with a face ahead, a box may lose motion on both axes for many reasons.
  if (clues.is_at_slope || clues.evidence.gap || !of_push(clues, clues.push)) return std::nullopt;
  // The move is either cancelled as a whole, or ends where it meets the face. Any other loss is its own.
  const Axis axis = clues.evidence.axis();
  const Axis across = other(axis);
  if (longest(clues.went) <= clues.tolerance) return Conclusion();
  const bool has_hit = clues.ahead(direction_on(across, clues.move[across] > 0), 0).has_value();
  return fits_if(has_hit && (std::abs(clues.went[axis]) <= clues.tolerance || clues.keeps_its_heading()));
}

Fit by_experiment(const Reproduction& repro) {
  // On a slope the stop must need both axes. Its simplest form is diagonal only if it does.
  if (repro.clues.is_at_slope && !repro.experiment.is_diagonal()) return std::nullopt;
  return of_push(repro.clues, repro.push());
}

constexpr CauseInfo info{
    .key = "sticky",
    .symptom = "sticks to walls or floors instead of sliding along them",
    .shows = "A block on one axis takes the other axis's motion.",
    .mistake = "One hit cancels the whole move, or ends it at the moment of contact.",
    .cure = "Stop only the blocked axis, and go on with the rest of the move.",
    .engine_cure =
        "Slide along what is hit: in Godot call move_and_slide and not move_and_collide, and in bump.lua let "
        "the filter return \"slide\" and not \"touch\".",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .changes = change::usual | change::filling_in,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::sticky
