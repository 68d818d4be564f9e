#include "log/godot_nodes.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"

namespace tilescope {
namespace {

/// A node and its collider are a frame apart whenever a platform is put somewhere else.
constexpr int least_frames_parting = 4;
/// The box is still in the wall for some frames after a tween has ended.
constexpr int frames_scaling_lasts = 10;

Advice node_advice(ProblemKind kind, const Origin& node, std::string property, std::string fix) {
  return {.kind = kind,
          .engine = Engine::godot,
          .fix = std::move(fix),
          .culprit = node,
          .property = std::move(property),
          .shows_in_moves = true};
}

std::string node_words(const Origin& node) {
  return node.file.empty() ? node.node : fmt::format("{} in {}", node.node, node.file);
}

Advice static_floor_advice(const Origin& floor) {
  Advice advice = node_advice(
      ProblemKind::setting, floor, "type",
      fmt::format(
          "Change the type of {} to AnimatableBody2D, and move it in the physics step. A StaticBody2D has no "
          "velocity, so it carries nothing.",
          node_words(floor)));
  advice.symptom = fmt::format("is left behind by {}, a StaticBody2D that moves", floor.node);
  return advice;
}

std::shared_ptr<const Symptom> parting_symptom(const Origin& floor, Vec2 step) {
  Advice advice =
      node_advice(ProblemKind::setting, floor, "sync_to_physics",
                  fmt::format("Turn off sync_to_physics on {}, or move that node itself and not its parent.",
                              node_words(floor)));
  advice.symptom =
      fmt::format("is left behind by {}, whose parent moves its picture and not its collider", floor.node);
  const Evidence evidence{
      .side = Direction::down,
      .sentence = fmt::format("The node went {} px in this frame, and its collider stayed where it was.",
                              brief(straight_length(step)))};
  return std::make_shared<const Symptom>(Symptom{{{Verdict::dropped, length(step)}, main_direction(step)},
                                                 {Cause::carry, evidence},
                                                 std::make_shared<const Advice>(advice)});
}

Advice scale_advice(const Origin& node) {
  Advice advice =
      node_advice(ProblemKind::code, node, "scale",
                  fmt::format("Scale only the sprite, and not {}: its scale changes the collision shape.",
                              node_words(node)));
  advice.symptom = "grows into a wall when its scale changes";
  return advice;
}

std::shared_ptr<const Symptom> with_advice(Symptom symptom, Cause cause, Advice advice) {
  if (symptom.diagnosis.cause != cause) symptom.diagnosis = {cause, symptom.diagnosis.evidence};
  symptom.flaw = std::make_shared<const Advice>(std::move(advice));
  return std::make_shared<const Symptom>(std::move(symptom));
}

}  // namespace

std::shared_ptr<const Symptom> with_node(std::shared_ptr<const Symptom> symptom, const RecordedMove& move,
                                         const Frame& frame, NodeMemory& memory) {
  memory.frames_since_scaled =
      move.scaled ? 0 : std::min(memory.frames_since_scaled + 1, frames_scaling_lasts);
  if (move.scaled) memory.scaled = move.scaled;
  const Vec2 shift = frame.start().at - std::exchange(memory.end, frame.end().at);
  const std::optional<Vec2> apart = move.floor ? move.floor->apart : std::nullopt;
  const std::optional<Vec2> before = std::exchange(memory.apart, apart);
  const bool is_parting =
      apart && before && *apart != *before && longest(*apart) > 2 * longest(*apart - *before);
  memory.frames_parting = is_parting ? std::min(memory.frames_parting + 1, least_frames_parting) : 0;
  if (is_parting && memory.frames_parting == least_frames_parting && longest(*apart) > 2 &&
      frame.judgement.verdict != Verdict::unjudged)
    return parting_symptom(move.floor->origin, *apart - *before);
  if (!symptom || symptom->flaw) return symptom;

  const Cause cause = symptom->diagnosis.cause;
  // `position.y += 1` is how these games drop through a one-way floor. On a solid one the same move undoes it.
  const bool is_drop = std::abs(shift.x) < shift.y / 100 && !move.scaled && frame.judgement.verdict == Verdict::ok;
  if (is_drop && (cause == Cause::moved_outside || cause == Cause::two_positions)) return nullptr;
  if (cause == Cause::carry && move.floor && move.floor->type == "StaticBody2D")
    return with_advice(*symptom, cause, static_floor_advice(move.floor->origin));
  const bool is_scaling = memory.scaled && memory.frames_since_scaled < frames_scaling_lasts;
  if (is_scaling &&
      (cause == Cause::moved_outside || cause == Cause::stand_up || frame.judgement.started_in_wall))
    return with_advice(*symptom, Cause::moved_outside, scale_advice(*memory.scaled));
  return symptom;
}

Advice snap_advice(const Origin& body, double drop, double snap) {
  return node_advice(
      ProblemKind::setting, body, "floor_snap_length",
      fmt::format("Raise floor_snap_length of {} from {} to {}, which is more than the slope drops in one "
                  "step at its top speed.",
                  node_words(body), brief(snap), brief(std::floor(std::max(drop, snap)) + 1)));
}

}  // namespace tilescope
