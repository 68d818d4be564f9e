#include "analysis/causes/rule.hpp"

namespace tilescope::causes::one_way {

Fit by_geometry(const Clues& clues) {
  if (clues.frame.judgement.sunk > 0)
    return Conclusion{
        "A test for feet at or above the top fails once a landing has left them below it. Let a top that is "
        "slightly above the feet count too."};
  if (const Contact* face = clues.entry())
    return fits_if(face->surface.one_way && !clues.has_leapt_over(*face));
  return fits_if(clues.push && clues.push->is_anchored && clues.push->face.surface.one_way &&
                 !clues.one_way_joint());
}

std::string why_it_should_not_hold(const Clues& clues, const WrongPush& push) {
  if (clues.frame.query.step.ignore_one_way) return "The box is dropping through, so it should not hold.";
  if (axis_of(push.direction) == Axis::x) return "A one-way tile should never act sideways.";
  if (push.direction == Direction::down) return "A one-way tile should let the box through from below.";
  return "The box's feet began below its top, so it should not hold.";
}

/// Whether the box falls as far into a wall that is alone in that place.
bool is_wall_missed_too(const Reproduction& repro, const Surface& top) {
  const Vec2 start{repro.clues.end.at.x, repro.clues.start.at.y};
  const Experiment fall =
      with_step(with_only_owners(repro.experiment, {&top, 1}), start, {0, repro.clues.move.y});
  const Frame at_wall = repro.runner.run(with_walls_for(fall, {&top, 1}));
  return is_entry(at_wall.judgement.verdict) && at_wall.end().at == at_wall.target().at;
}

/// The simplest form of a fault keeps what is one-way only if a wall in its place would end otherwise.
Fit by_experiment(const Reproduction& repro) {
  if (const Contact* face = repro.entry()) {
    if (!face->surface.one_way) return std::nullopt;
    const bool wall_holds = repro.runner.passes(with_walls_for(repro.experiment, {&face->surface, 1}));
    if (!wall_holds && is_wall_missed_too(repro, face->surface)) return std::nullopt;
    return Conclusion{"The box began at or above its top, so it should have held.", face->surface,
                      wall_holds ? repro.name_of_owner(face->surface) + " is solid" : ""};
  }
  if (repro.recurs != Recurs::anywhere ||
      std::ranges::none_of(owners_of(repro.experiment), &Surface::one_way))
    return std::nullopt;
  const std::optional<WrongPush>& push = repro.push();
  if (!push || !push->face.surface.one_way) return std::nullopt;
  // A wall that acts from as far away shows that the solver looks in the wrong cells, whatever they hold.
  if (repro.is_plain() && repro.clues.acts_from_outside(*push) &&
      repro.ends_alike(with_walls_for(repro.experiment, {&push->face.surface, 1})))
    return std::nullopt;
  return Conclusion{why_it_should_not_hold(repro.clues, *push), push->face.surface};
}

constexpr CauseInfo info{
    .key = "one-way",
    .symptom = "is blocked or lifted by one-way platforms, or falls through them",
    .shows = "A one-way tile blocks from the side or from below, lifts the box, or lets it through.",
    .mistake =
        "The test looks at where the feet end, or only at whether the box falls, and not at where the feet "
        "began.",
    .cure = "Let it block exactly those falls that began with the feet at or above its top.",
    .engine_cure =
        "In Godot, turn on the collider's one-way collision, and raise its margin if fast falls go through. "
        "In Arcade, let the tile collide only on its top. In bump.lua, let the filter return \"slide\" only "
        "if the feet began at or above the top.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .changes = change::splitting | change::removing};

}  // namespace tilescope::causes::one_way
