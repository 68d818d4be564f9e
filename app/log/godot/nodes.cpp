#include "log/godot/node_checks.hpp"

namespace tilescope {
namespace {

SymptomRef with_advice(Symptom symptom, Cause cause, Advice advice) {
  if (symptom.diagnosis.cause != cause) symptom.diagnosis = {cause, symptom.diagnosis.evidence};
  symptom.flaw = std::make_shared<const Advice>(std::move(advice));
  return std::make_shared<const Symptom>(std::move(symptom));
}

/// The solid that has moved towards the box, and leaves it no room.
bool is_squeezed(const NodeWatch& at) {
  const auto presses = [&](const Solid& solid) {
    return solid.move != Vec2{} && !solid.one_way &&
           overlaps(grown(solid.moved(), {at.slack, at.slack}), at.now.end) &&
           dot(solid.move, at.now.end.center() - solid.box.center()) > 0;
  };
  return at.frame.judgement.by >= 2 &&
         (at.now.verdict == Verdict::embedded || at.now.verdict == Verdict::ejected) &&
         std::ranges::any_of(at.frame.query.step.solids, presses);
}

SymptomRef explained(const NodeWatch& at, SymptomRef symptom) {
  // The box is still in the wall for some frames after a tween has ended.
  constexpr int frames_scaling_lasts = 10;
  const bool is_scaling =
      !has_lasted(at.memory.since_scaled, !at.recorded.scaled, frames_scaling_lasts) && at.memory.scaled;
  if (!symptom || symptom->flaw) return symptom;
  const Cause cause = symptom->diagnosis.cause;
  // `position.y += 1` is how these games drop through a one-way floor. On a solid one the same move undoes
  // it.
  const Vec2 shift = at.memory.last ? at.now.start.at - at.memory.last->end.at : Vec2{};
  const bool is_drop = std::abs(shift.x) < shift.y / 100 && at.memory.last &&
                       at.now.start.size == at.memory.last->end.size && at.now.verdict == Verdict::ok;
  if (is_drop && (cause == Cause::moved_outside || cause == Cause::two_positions)) return nullptr;
  if (const auto advice = cause == Cause::carry ? carry_advice(at) : std::nullopt)
    return with_advice(*symptom, cause, *advice);
  if (at.recorded.is_uncollided && at.now.is_misplaced())
    return with_advice(*symptom, Cause::moved_outside, uncollided_advice(at));
  if (is_scaling &&
      (cause == Cause::moved_outside || cause == Cause::stand_up || at.frame.judgement.started_in_wall)) {
    return with_advice(
        *symptom, Cause::moved_outside,
        node_advice(ProblemKind::code, *at.memory.scaled, "scale", "grows into a wall when its scale changes",
                    fmt::format("Scale only the sprite, and not {}: its scale changes the collision shape.",
                                node_words(*at.memory.scaled))));
  }
  if (!is_squeezed(at)) return symptom;
  return with_advice(
      *symptom, Cause::crush,
      node_advice(ProblemKind::setting, {}, "one_way_collision",
                  "is pressed into a wall or the floor by a moving platform",
                  "Turn on one_way_collision in the platform's shape, or keep its path clear of where the "
                  "player can stand. If it is meant to crush, have an Area2D end the player first."));
}

void follow(const NodeWatch& at) {
  constexpr int frames_of_fall = 8;
  NodeMemory& memory = at.memory;
  if (at.recorded.scaled) memory.scaled = at.recorded.scaled;
  if (at.recorded.settings) memory.settings = at.recorded.settings;
  const bool falls_faster = memory.last && at.now.move.y > std::max(memory.last->move.y, 0.0);
  if (has_lasted(memory.falling_faster, falls_faster, frames_of_fall)) memory.has_gravity = true;
}

constexpr std::array node_checks{ghost,      parting_floor,      ignored_floor,  missed_floor,
                                 lost_layer, not_sliding,        never_on_floor, hanging,
                                 cut_jump,   moved_without_call, off_sprite,     wide_margin,
                                 long_snap,  sliding_down,       moved_twice,    rounded_position};

}  // namespace

SymptomRef with_node(SymptomRef symptom, const NodeMove& move, NodeMemory& memory) {
  const NodeWatch at{move, memory};
  follow(at);
  symptom = explained(at, std::move(symptom));
  // Each has its count to keep up, so all of them run.
  for (NodeCheck* check : node_checks) {
    const SymptomRef found = check(at);
    // A note must not take the place of a fault.
    const bool takes_notes = move.watches_notes && !symptom;
    if (!found || (found->flaw->severity == Severity::note && !takes_notes)) continue;
    if (at.now.verdict != Verdict::unjudged && (!symptom || !symptom->flaw)) symptom = found;
  }
  memory.last = at.now;
  memory.last_frame += at.frames_since_last;
  return symptom;
}

Advice snap_advice(const Origin& body, double drop, double snap) {
  return node_advice(
      ProblemKind::setting, body, "floor_snap_length", "",
      fmt::format("Raise floor_snap_length of {} from {} to {}, which is more than the slope drops in one "
                  "step at its top speed.",
                  node_words(body), brief(snap), brief(std::floor(std::max(drop, snap)) + 1)));
}

}  // namespace tilescope
