#include "analysis/causes/rule.hpp"

namespace tilescope::causes::floor_snap {

Fit by_experiment(const Reproduction& repro) {
  const Clues& clues = repro.clues;
  if (!is_stop_or_push(clues.verdict) || !repro.is_snapped_to_floor()) return std::nullopt;
  const std::optional<Contact> ground = clues.ahead(Direction::down, 0);
  if (!ground) return std::nullopt;
  const Experiment jump = with_step(repro.experiment, clues.end.at, {0, clues.move.y});
  const Frame from_floor = repro.runner.run(with_only_owners(jump, {&ground->surface, 1}));
  return fits_if(is_wrong(from_floor) && longest(displacement(from_floor)) <= clues.flush_gap &&
                     is_right(repro.runner.run(with_only_owners(jump, {}))),
                 "With only the floor under it, a jump straight up ends on that floor too.");
}

constexpr CauseInfo info{.key = "floor-snap",
                         .symptom = "is pulled back to the floor while moving up",
                         .shows = "The box was moving up, and was put back on the floor.",
                         .mistake = "The snap that keeps the box on slopes runs after every move.",
                         .cure = "Snap only a box that stood and is not moving up.",
                         .engine_cure =
                             "In Godot, do not call apply_floor_snap while the player moves up. In Godot 3, "
                             "pass no snap vector on a jump.",
                         .by_experiment = by_experiment,
                         .needs_flat_sides = true};

}  // namespace tilescope::causes::floor_snap
