#include "analysis/causes/rule.hpp"

namespace tilescope::causes::creep {

Fit by_geometry(const Clues& clues) {
  if (clues.verdict == Verdict::restless) return Conclusion();
  // It was put back from a floor that it was pressed against, and so no longer finds it.
  if (clues.frame.judgement.misreport == Misreport::not_grounded)
    return fits_if(clues.move.y > 0 && clues.went.y < -clues.tolerance / 64);
  const Contact* face = clues.evidence.face();
  const bool is_pressed = face != nullptr && face->is_flat() && dot(clues.move, face->surface.normal) < 0 &&
                          std::abs(face->gap_at_start) <= clues.tolerance;
  return fits_if(clues.verdict == Verdict::ejected && clues.is_own_move && is_pressed &&
                 clues.frame.judgement.by <= pixel_of(clues.map.layout().tile));
}

/// For a box that has crept into a face by less than the tolerance, and is caught by that.
Fit by_sunk_start(const Reproduction& repro) {
  const Clues& clues = repro.whole_clues;
  for (const Direction side : directions) {
    const std::optional<Contact> face =
        clues.nearest(clues.start, {side, -2 * clues.tolerance, -clues.tolerance / 256});
    if (!face || !face->is_flat()) continue;
    if (const std::optional<double> change = unrest_against(repro.runner, repro.whole, clues, face->surface))
      return Conclusion{
          fmt::format("The box began {} px inside {}. Pressed against that face, it moves by {} px a frame.",
                      brief(-face->gap), repro.name_of_owner(face->surface), brief(*change))};
  }
  return std::nullopt;
}

Fit by_experiment(const Reproduction& repro) {
  const Clues& clues = repro.clues;
  if (is_from_audit(clues.verdict)) return by_geometry(clues);
  if (Fit sunk = repro.is_plain() ? by_sunk_start(repro) : std::nullopt) return sunk;
  const std::optional<HeadOnStops>& stops = repro.head_on();
  if (!stops) return std::nullopt;
  // Jitter explains a stop only if the box backs off the face, or if moves at the face end off it.
  const bool backs_off = stops->face.gap > stops->face.gap_at_start;
  if (clues.verdict == Verdict::snagged && !backs_off && stops->gaps.empty()) return std::nullopt;
  const Surface& face = stops->face.surface;
  const std::optional<double> change = unrest_against(repro.runner, repro.experiment, clues, face);
  if (!change) return std::nullopt;
  return blame(face, "Put flush with that face and pressed against it, it moves by {} px.", brief(*change));
}

constexpr CauseInfo info{
    .key = "creep",
    .symptom = "shakes, sinks or rises by up to {by} px when it should rest",
    .shows = "The box jitters, sinks or rises while it should rest.",
    .mistake = "The push is not the depth: it is padded, scaled, or added once for each tile.",
    .cure = "Set the position from the edge of the tile, so that resting gives the same number each frame.",
    .engine_cure =
        "Keep the position that the engine gives, and do not round it or push the body out yourself. In "
        "Godot, lower safe_margin if the body is very small.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::creep
