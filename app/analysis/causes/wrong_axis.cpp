#include "analysis/causes/rule.hpp"

namespace tilescope::causes::wrong_axis {

Fit of_push(const Clues& clues, const std::optional<WrongPush>& push) {
  if (clues.verdict == Verdict::snagged || !push || !push->is_anchored || clues.acts_from_outside(*push))
    return std::nullopt;
  const Contact& out = push->face;
  const std::optional<Contact> in = clues.way_in(*push);
  if (!in || out.gap_at_start >= std::min(in->gap_at_start, 0.0) - clues.tolerance) return std::nullopt;
  const bool are_flat = in->is_flat() && out.is_flat();
  return blame(out.surface, "The box {} the {}'s {}, and was put out by its {}.",
               in->gap_at_start >= -clues.tolerance ? "came in by" : "began nearest to",
               noun_for(out.surface), face_name(in->surface.normal),
               are_flat ? fmt::format("{} one", side_name(push->direction)) : face_name(out.surface.normal));
}

Fit by_geometry(const Clues& clues) {
  const std::optional<WrongPush> push = clues.sure_push();
  if (!of_push(clues, push)) return std::nullopt;
  // A box that moves along a floor or a wall is thrown back along it by any solver that takes the touch for
  // an overlap, if only through a rounding error.
  const bool is_thrown_back = dot(clues.move, unit_vector(push->direction)) < 0 &&
                              (push->face.is_buried || axis_of(push->direction) == Axis::x);
  return fits_if(!is_thrown_back || std::abs(clues.way_in(*push)->gap_at_start) > clues.tolerance);
}

Fit by_experiment(const Reproduction& repro) {
  return of_push(repro.clues, repro.push());
}

constexpr CauseInfo info{
    .key = "wrong-axis",
    .symptom = "is thrown up to {by} px out of the wrong side of a tile",
    .shows = "The box was put flush with a tile on an axis, or a side, that it did not come in by.",
    .mistake =
        "The way out is chosen from depths or centers after the whole move, when the way in is no longer "
        "known.",
    .cure = "Move one axis at a time, and push back against that move.",
    .engine_cure =
        "Limit the speed, so that one step cannot take the body deep into a tile, and do not set its "
        "position or size so that it overlaps one.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .changes = change::usual | change::reshaping,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::wrong_axis
