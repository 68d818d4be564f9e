// A moving platform that does not hold or carry the player.
#include <utility>

#include "log/godot/node_checks.hpp"

namespace tilescope {

/// With sync_to_physics, a node that its parent moves leaves its collider behind.
SymptomRef parting_floor(const NodeWatch& at) {
  // They are a frame apart whenever a platform is put somewhere else.
  constexpr int least_frames = 4;
  const std::optional<Vec2> apart = at.recorded.floor ? at.recorded.floor->apart : std::nullopt;
  const std::optional<Vec2> before = std::exchange(at.memory.apart, apart);
  const Vec2 step = apart && before ? *apart - *before : Vec2{};
  const bool is_parting =
      step != Vec2{} && longest(apart.value_or(Vec2{})) > std::max(2.0, 2 * longest(step));
  if (!has_lasted(at.memory.parting, is_parting, least_frames)) return nullptr;
  const Origin& floor = at.recorded.floor->origin;
  return new_symptom(
      {{Verdict::dropped, length(step)}, main_direction(step)}, Cause::carry,
      fmt::format("The node went {} px in this frame, and its collider stayed where it was.",
                  brief(straight_length(step))),
      node_advice(ProblemKind::setting, floor, "sync_to_physics",
                  fmt::format("is left behind by {}, whose parent moves its picture and not its collider",
                              floor.node),
                  fmt::format("Turn off sync_to_physics on {}, or move that node itself and not its parent.",
                              node_words(floor))));
}

std::optional<Advice> carry_advice(const NodeWatch& at) {
  if (!at.recorded.floor) return std::nullopt;
  const Origin& floor = at.recorded.floor->origin;
  if (at.recorded.floor->missed_by == "platform_floor_layers") {
    return node_advice(
        ProblemKind::setting, at.body(), "platform_floor_layers",
        fmt::format("is left behind by {}, whose layer is not in its platform_floor_layers", floor.node),
        fmt::format("Add the collision layer of {} to platform_floor_layers of {}.", floor.node,
                    node_words(at.body())));
  }
  if (at.recorded.floor->missed_by != "type") return std::nullopt;
  return node_advice(ProblemKind::setting, floor, "type",
                     fmt::format("is left behind by {}, a StaticBody2D that moves", floor.node),
                     fmt::format("Change the type of {} to AnimatableBody2D, and move it in the physics "
                                 "step. A StaticBody2D has no velocity, so it carries nothing.",
                                 node_words(floor)));
}

/// The engine keeps a rider a margin above its floor, where the judge may not take it for one.
SymptomRef ignored_floor(const NodeWatch& at) {
  constexpr int least_frames = 4;
  const Solids solids = at.frame.query.step.solids;
  const auto goes_aside = [&](const Solid& solid) {
    return solid.move.x != 0 && solid.box.at.y >= at.now.start.end().y - 1;
  };
  const auto solid = std::ranges::find_if(solids, goes_aside);
  const std::optional<Advice> advice = carry_advice(at);
  if (!has_lasted(at.memory.left_behind, advice && solid != solids.end(), least_frames) || !advice)
    return nullptr;
  return new_symptom({{Verdict::dropped, std::abs(solid->move.x)}, direction_on(Axis::x, solid->move.x > 0)},
                     Cause::carry, "The platform went on, and gave the player none of its move.", *advice);
}

SymptomRef missed_floor(const NodeWatch& at) {
  if (!at.recorded.floor ||
      (at.recorded.floor->missed_by != "collision_mask" && at.recorded.floor->missed_by != "rotation"))
    return nullptr;
  const Origin& floor = at.recorded.floor->origin;
  const bool is_turned = at.recorded.floor->missed_by == "rotation";
  const Advice advice =
      is_turned
          ? node_advice(ProblemKind::setting, floor, "rotation",
                        fmt::format("falls through {}, whose one-way shape is upside down", floor.node),
                        fmt::format("Turn the shape of {} so that its arrow points down.", node_words(floor)))
          : node_advice(
                ProblemKind::setting, at.body(), "collision_mask",
                fmt::format("falls through {}, which is on no layer of its collision_mask", floor.node),
                fmt::format("Add the collision layer of {} to the mask of {}.", node_words(floor),
                            node_words(at.body())));
  return new_symptom({{Verdict::tunneled, at.now.move.y}}, is_turned ? Cause::one_way : Cause::wrong_layer,
                     "It is inside the platform, and on its way down.", advice);
}

}  // namespace tilescope
