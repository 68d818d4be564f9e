#include "log/godot_nodes.hpp"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "log/godot_sprites.hpp"
#include "scene/logged_values.hpp"
#include "scene/names.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

using SymptomRef = std::shared_ptr<const Symptom>;

/// Counts the moves in a row for which something holds, and says whether there have been enough.
bool has_lasted(int& count, bool holds, int least) {
  count = holds ? std::min(count + 1, least) : 0;
  return count == least;
}

std::string node_words(const Origin& node) {
  return node.file.empty() ? node.node : fmt::format("{} in {}", node.node, node.file);
}

Advice node_advice(ProblemKind kind, const Origin& node, std::string property, std::string symptom,
                   std::string fix) {
  return {.kind = kind,
          .engine = Engine::godot,
          .symptom = std::move(symptom),
          .fix = std::move(fix),
          .culprit = node,
          .property = std::move(property),
          .shows_in_moves = true};
}

SymptomRef new_symptom(Ruling ruling, Cause cause, std::string sentence, Advice advice) {
  const Evidence evidence{.side = ruling.direction, .sentence = std::move(sentence)};
  return std::make_shared<const Symptom>(
      Symptom{ruling, {cause, evidence}, std::make_shared<const Advice>(std::move(advice))});
}

SymptomRef with_advice(Symptom symptom, Cause cause, Advice advice) {
  if (symptom.diagnosis.cause != cause) symptom.diagnosis = {cause, symptom.diagnosis.evidence};
  symptom.flaw = std::make_shared<const Advice>(std::move(advice));
  return std::make_shared<const Symptom>(std::move(symptom));
}

struct NodeChecks : NodeMove {  // NOLINT(*-member-init): it cannot be made without its references
  NodeMemory& memory;
  WatchedFrame now{frame.start(), frame.query.step.move, frame.end(), frame.judgement.verdict};
  std::int64_t frames_since_last = recorded.logged.game_frame.value_or(0) - memory.last_frame;
  double slack = settings.tolerance + settings.habits.skin;

  Origin body() const { return recorded.origin ? *recorded.origin : Origin{.node = recorded.box}; }

  bool is_free_to(Vec2 shift) const {
    return is_free(map, shrunk(placed_at(now.end, now.end.at + shift), {slack, slack}),
                   frame.query.step.solids);
  }

  /// With sync_to_physics, a node that its parent moves leaves its collider behind.
  SymptomRef parting_floor() const {
    // They are a frame apart whenever a platform is put somewhere else.
    constexpr int least_frames = 4;
    const std::optional<Vec2> apart = recorded.floor ? recorded.floor->apart : std::nullopt;
    const std::optional<Vec2> before = std::exchange(memory.apart, apart);
    const Vec2 step = apart && before ? *apart - *before : Vec2{};
    const bool is_parting =
        step != Vec2{} && longest(apart.value_or(Vec2{})) > std::max(2.0, 2 * longest(step));
    if (!has_lasted(memory.parting, is_parting, least_frames)) return nullptr;
    const Origin& floor = recorded.floor->origin;
    return new_symptom(
        {{Verdict::dropped, length(step)}, main_direction(step)}, Cause::carry,
        fmt::format("The node went {} px in this frame, and its collider stayed where it was.",
                    brief(straight_length(step))),
        node_advice(
            ProblemKind::setting, floor, "sync_to_physics",
            fmt::format("is left behind by {}, whose parent moves its picture and not its collider",
                        floor.node),
            fmt::format("Turn off sync_to_physics on {}, or move that node itself and not its parent.",
                        node_words(floor))));
  }

  Advice carry_advice() const {
    const Origin& floor = recorded.floor->origin;
    if (recorded.floor->missed_by == "platform_floor_layers") {
      return node_advice(
          ProblemKind::setting, body(), "platform_floor_layers",
          fmt::format("is left behind by {}, whose layer is not in its platform_floor_layers", floor.node),
          fmt::format("Add the collision layer of {} to platform_floor_layers of {}.", floor.node,
                      node_words(body())));
    }
    return node_advice(ProblemKind::setting, floor, "type",
                       fmt::format("is left behind by {}, a StaticBody2D that moves", floor.node),
                       fmt::format("Change the type of {} to AnimatableBody2D, and move it in the physics "
                                   "step. A StaticBody2D has no "
                                   "velocity, so it carries nothing.",
                                   node_words(floor)));
  }

  bool is_not_carried() const {
    return recorded.floor && is_one_of(recorded.floor->missed_by, {"type", "platform_floor_layers"});
  }

  /// The engine keeps a rider a margin above its floor, where the judge may not take it for one.
  SymptomRef ignored_floor() const {
    constexpr int least_frames = 4;
    const Solids solids = frame.query.step.solids;
    const auto goes_aside = [&](const Solid& solid) {
      return solid.move.x != 0 && solid.box.at.y >= now.start.end().y - 1;
    };
    const auto solid = std::ranges::find_if(solids, goes_aside);
    if (!has_lasted(memory.left_behind, is_not_carried() && solid != solids.end(), least_frames))
      return nullptr;
    return new_symptom(
        {{Verdict::dropped, std::abs(solid->move.x)}, direction_on(Axis::x, solid->move.x > 0)}, Cause::carry,
        "The platform went on, and gave the player none of its move.", carry_advice());
  }

  SymptomRef missed_floor() const {
    if (!recorded.floor ||
        (recorded.floor->missed_by != "collision_mask" && recorded.floor->missed_by != "rotation"))
      return nullptr;
    const Origin& floor = recorded.floor->origin;
    const bool is_turned = recorded.floor->missed_by == "rotation";
    const Advice advice =
        is_turned ? node_advice(
                        ProblemKind::setting, floor, "rotation",
                        fmt::format("falls through {}, whose one-way shape is upside down", floor.node),
                        fmt::format("Turn the shape of {} so that its arrow points down.", node_words(floor)))
                  : node_advice(ProblemKind::setting, body(), "collision_mask",
                                fmt::format("falls through {}, which is on no layer of its collision_mask",
                                            floor.node),
                                fmt::format("Add the collision layer of {} to the mask of {}.",
                                            node_words(floor), node_words(body())));
    return new_symptom({{Verdict::tunneled, now.move.y}}, is_turned ? Cause::one_way : Cause::wrong_layer,
                       "It is inside the platform, and on its way down.", advice);
  }

  /// A drop through a platform or a moment of grace is over long before this.
  SymptomRef lost_layer() const {
    constexpr int least_frames = 400;
    if (!has_lasted(memory.without_layers, recorded.lost_layers != 0, least_frames)) return nullptr;
    const int layer = std::countr_zero(recorded.lost_layers) + 1;
    return new_symptom(
        {{Verdict::tunneled, 1}}, Cause::wrong_layer,
        fmt::format("Layer {} has been missing from its mask for {} moves.", layer, least_frames),
        node_advice(
            ProblemKind::code, body(), "collision_mask",
            fmt::format(
                "loses layer {} from its collision_mask for good, and then goes through all that is on it",
                layer),
            fmt::format("Make sure that the code which puts the layer back in the mask of {} runs. If a "
                        "timer does it, check that its signal is connected.",
                        body().node)));
  }

  /// move_and_collide stops at the first face, and leaves the rest of the move to the script.
  SymptomRef not_sliding() const {
    constexpr int least_frames = 10;
    const auto could_go = [&](Axis axis) {
      return std::abs(now.move[axis]) > 2 * slack &&
             is_free_to(oriented(axis, std::copysign(4 * slack + 1, now.move[axis]), 0.0));
    };
    const bool is_stuck = settings.habits.floating && settings.habits.min_slide_angle >= 90 &&
                          frames_since_last == 1 && now.move.x != 0 && now.move.y != 0 &&
                          longest(now.gone()) < longest(now.move) / 16 &&
                          could_go(Axis::x) != could_go(Axis::y);
    if (!has_lasted(memory.not_sliding, is_stuck, least_frames)) return nullptr;
    const Axis axis = could_go(Axis::x) ? Axis::x : Axis::y;
    return new_symptom(
        {{Verdict::snagged, std::abs(now.move[axis])}, direction_on(axis, now.move[axis] > 0)}, Cause::sticky,
        fmt::format("It has stood at a wall for {} frames, though nothing blocks its move on {}.",
                    least_frames, name_of(axis)),
        node_advice(
            ProblemKind::code, body(), "", "",
            "Call move_and_slide(), and not move_and_collide(), which stops dead at the first wall."));
  }

  /// Some games let the player cling to walls, so this is only a note.
  SymptomRef hanging() const {
    constexpr int least_frames = 15;
    constexpr int frames_of_fall = 8;
    const bool falls_faster = memory.last && now.move.y > std::max(memory.last->move.y, 0.0);
    if (has_lasted(memory.falling_faster, falls_faster, frames_of_fall)) memory.has_gravity = true;
    const bool hangs = memory.has_gravity && !settings.habits.floating &&
                       std::abs(now.lost().x) > std::abs(now.move.x) / 2 && std::abs(now.move.x) > slack &&
                       std::abs(now.move.y) < slack && is_in_the_air();
    if (!has_lasted(memory.hanging, hangs, least_frames)) return nullptr;
    Advice advice = node_advice(
        ProblemKind::code, body(), "velocity", "hangs in the air for as long as it pushes against a wall",
        "Unless it is meant to cling, do not clear velocity.y when is_on_wall() is true.");
    advice.severity = Severity::note;
    return new_symptom({{Verdict::snagged, 1}}, Cause::sticky,
                       fmt::format("It has not fallen for {} frames.", least_frames), advice);
  }

  bool is_in_the_air() const {
    const auto says_so = [](const GameValue& value) { return value.name == "on_floor" && value.number == 0; };
    return is_free_to({0, 2}) && std::ranges::any_of(values_of(recorded.logged), says_so);
  }

  /// A dash that adds to the position makes no move at all, until it is over.
  SymptomRef moved_without_call() const {
    constexpr std::int64_t longest_dash = 60;
    if (!memory.last || memory.last->is_misplaced() || frames_since_last < 2 ||
        frames_since_last > longest_dash || !frame.judgement.started_in_wall ||
        now.start.size != memory.last->end.size)
      return nullptr;
    const Vec2 quarter = now.start.size / 4;
    const double distance = straight_length(now.start.at - memory.last->end.at);
    if (is_free(map, shrunk(now.start, quarter)) ||
        distance > static_cast<double>(frames_since_last) * longest(now.start.size))
      return nullptr;
    return new_symptom(
        {{Verdict::embedded, quarter.y}}, Cause::moved_outside,
        fmt::format("It made no call of the engine for {} frames, and then was {} px away, inside a wall.",
                    frames_since_last - 1, brief(distance)),
        node_advice(ProblemKind::code, body(), "position",
                    "is moved into walls by code that does not collide",
                    "In a dash or the like, set the velocity and call move_and_slide(). Do not add to the "
                    "position."));
  }

  /// The engine keeps the body this far from everything. A pixel or two is a common cure for snags.
  SymptomRef wide_margin() const {
    constexpr int least_frames = 10;
    constexpr double margins_in_skin = 3;  // As the kit declares it.
    const double margin = settings.habits.skin / margins_in_skin;
    const bool is_held_off =
        recorded.origin && margin > std::max({2.0, now.end.size.y / 8, now.end.size.x / 8}) &&
        !is_free(map, grown(now.end, Vec2{margin, margin} * 1.25), frame.query.step.solids);
    if (!has_lasted(memory.held_off, is_held_off, least_frames)) return nullptr;
    return new_symptom(
        {{Verdict::snagged, margin}}, Cause::gap, fmt::format("Its safe_margin is {}.", brief(margin)),
        node_advice(ProblemKind::setting, body(), "safe_margin",
                    fmt::format("is kept {} px away from floors and walls", brief(margin)),
                    fmt::format("Lower safe_margin of {}. Its default is 0.08.", node_words(body()))));
  }

  /// One pose may be odd. So a player's shape has to be off in all of them, and a platform has to hold still.
  SymptomRef off_sprite() const {
    constexpr int least_poses = 8;
    if (!recorded.drawn) return nullptr;
    const DrawnBody& drawn = *recorded.drawn;
    const Vec2 tile = map.layout().tile;
    const std::optional<Advice> advice =
        drawn.is_floor ? floor_off_sprite(drawn, tile)
                       : player_off_sprite(drawn, tile, settings.habits.floating || !memory.has_gravity);
    if (drawn.is_floor) {
      const auto before = std::exchange(memory.drawn_floor, recorded.drawn);
      const bool is_alike = before && longest(before->sprite.size - drawn.sprite.size) < 0.1;
      if (!has_lasted(memory.times_floor_was_alike, is_alike, least_poses / 4)) return nullptr;
    } else {
      if (!player_off_sprite(drawn, tile, settings.habits.floating)) memory.has_fitted_sprite = true;
      if (!has_lasted(memory.times_off_sprite, !memory.has_fitted_sprite, least_poses)) return nullptr;
    }
    if (!advice) return nullptr;
    const auto words = [](const Box& box) {
      return fmt::format("{}x{} at ({}, {})", brief(box.size.x), brief(box.size.y), brief(box.at.x),
                         brief(box.at.y));
    };
    return new_symptom({{Verdict::misreported, longest(drawn.shape.at - drawn.sprite.at)}}, Cause::off_sprite,
                       fmt::format("Within {}, the shape is {}, and what is drawn is {}.", drawn.origin.node,
                                   words(drawn.shape), words(drawn.sprite)),
                       *advice);
  }

  /// The solid that has moved towards the box, and leaves it no room.
  bool is_squeezed() const {
    const auto presses = [&](const Solid& solid) {
      return solid.move != Vec2{} && !solid.one_way &&
             overlaps(grown(solid.moved(), {slack, slack}), now.end) &&
             dot(solid.move, now.end.center() - solid.box.center()) > 0;
    };
    return frame.judgement.by >= 2 && (now.verdict == Verdict::embedded || now.verdict == Verdict::ejected) &&
           std::ranges::any_of(frame.query.step.solids, presses);
  }

  SymptomRef explained(SymptomRef symptom) const {
    // The box is still in the wall for some frames after a tween has ended.
    constexpr int frames_scaling_lasts = 10;
    const bool is_scaling =
        !has_lasted(memory.since_scaled, !recorded.scaled, frames_scaling_lasts) && memory.scaled;
    if (!symptom || symptom->flaw) return symptom;
    const Cause cause = symptom->diagnosis.cause;
    // `position.y += 1` is how these games drop through a one-way floor. On a solid one the same move undoes
    // it.
    const Vec2 shift = memory.last ? now.start.at - memory.last->end.at : Vec2{};
    const bool is_drop = std::abs(shift.x) < shift.y / 100 && memory.last &&
                         now.start.size == memory.last->end.size && now.verdict == Verdict::ok;
    if (is_drop && (cause == Cause::moved_outside || cause == Cause::two_positions)) return nullptr;
    if (cause == Cause::carry && is_not_carried()) return with_advice(*symptom, cause, carry_advice());
    if (is_scaling &&
        (cause == Cause::moved_outside || cause == Cause::stand_up || frame.judgement.started_in_wall)) {
      return with_advice(
          *symptom, Cause::moved_outside,
          node_advice(ProblemKind::code, *memory.scaled, "scale", "grows into a wall when its scale changes",
                      fmt::format("Scale only the sprite, and not {}: its scale changes the collision shape.",
                                  node_words(*memory.scaled))));
    }
    if (!is_squeezed()) return symptom;
    return with_advice(
        *symptom, Cause::crush,
        node_advice(ProblemKind::setting, {}, "one_way_collision",
                    "is pressed into a wall or the floor by a moving platform",
                    "Turn on one_way_collision in the platform's shape, or keep its path clear of where the "
                    "player can stand. If it is meant to crush, have an Area2D end the player first."));
  }
};

}  // namespace

SymptomRef with_node(SymptomRef symptom, const NodeMove& move, NodeMemory& memory) {
  const NodeChecks checks{move, memory};
  if (move.recorded.scaled) memory.scaled = move.recorded.scaled;
  symptom = checks.explained(std::move(symptom));
  // Each has its count to keep up, so all of them run.
  for (const SymptomRef& found : {checks.parting_floor(), checks.ignored_floor(), checks.missed_floor(),
                                  checks.lost_layer(), checks.not_sliding(), checks.hanging(),
                                  checks.moved_without_call(), checks.off_sprite(), checks.wide_margin()}) {
    if (found && checks.now.verdict != Verdict::unjudged && (!symptom || !symptom->flaw)) symptom = found;
  }
  memory.last = checks.now;
  memory.last_frame += checks.frames_since_last;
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
