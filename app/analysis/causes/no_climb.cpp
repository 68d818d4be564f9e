#include "analysis/causes/rule.hpp"

namespace tilescope::causes::no_climb {

std::optional<Contact> slope_stopped_on(const Clues& clues) {
  const bool is_stop = clues.verdict == Verdict::snagged && clues.is_own_move;
  return is_stop ? clues.slope_rising(clues.frame.judgement.direction) : std::nullopt;
}

Fit by_geometry(const Clues& clues) {
  return fits_if(slope_stopped_on(clues).has_value());
}

Fit by_experiment(const Reproduction& repro) {
  const Clues& clues = repro.whole_clues;
  const std::optional<Contact> slope = slope_stopped_on(clues);
  if (!slope) return std::nullopt;
  if (!repro.climbs(slope->surface)) return Conclusion{"It stops in the middle of that slope too."};
  // A solver that can climb is more likely caught by a buried face, if it has stopped at one.
  return fits_if(!clues.push || !clues.push->face.is_buried);
}

constexpr CauseInfo info{
    .key = "no-climb",
    .symptom = "is stopped by a slope that it should walk up",
    .shows = "A walkable slope stopped or slowed the box like a wall.",
    .mistake = "Any overlap blocks x, or the move is projected onto the slope, where gravity cancels it.",
    .cure = "On a walkable slope keep the move's x, and take y from the slope.",
    .engine_cure = "In Godot, raise floor_max_angle above the slope's angle, and move with move_and_slide.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .changes = 0,
    .needs_flat_sides = true};

}  // namespace tilescope::causes::no_climb
