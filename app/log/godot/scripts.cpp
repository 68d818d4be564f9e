// A script that misuses the engine.
#include <bit>

#include "log/godot/node_checks.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {

/// A drop through a platform or a moment of grace is over long before this.
SymptomRef lost_layer(const NodeWatch& at) {
  constexpr int least_frames = 400;
  if (!has_lasted(at.memory.without_layers, at.recorded.lost_layers != 0, least_frames)) return nullptr;
  const int layer = std::countr_zero(at.recorded.lost_layers) + 1;
  return new_symptom(
      {{Verdict::tunneled, 1}}, Cause::wrong_layer,
      fmt::format("Layer {} has been missing from its mask for {} moves.", layer, least_frames),
      node_advice(
          ProblemKind::code, at.body(), "collision_mask",
          fmt::format(
              "loses layer {} from its collision_mask for good, and then goes through all that is on it",
              layer),
          fmt::format("Make sure that the code which puts it back in the mask of {} names layer {}, and that "
                      "it runs. If a timer does it, check that its signal is connected.",
                      at.body().node, layer)));
}

/// Some games let the player cling to walls, so this is only a note.
SymptomRef hanging(const NodeWatch& at) {
  constexpr int least_frames = 15;
  const WatchedFrame& now = at.now;
  const bool hangs = at.memory.has_gravity && std::abs(now.lost().x) > std::abs(now.move.x) / 2 &&
                     std::abs(now.move.x) > at.slack && std::abs(now.move.y) < at.slack &&
                     at.is_free_to({0, 2}) && at.is_on_floor() == false;
  if (!has_lasted(at.memory.hanging, hangs, least_frames)) return nullptr;
  return new_symptom(
      {{Verdict::snagged, 1}}, Cause::sticky, fmt::format("It has not fallen for {} frames.", least_frames),
      node_advice(ProblemKind::code, at.body(), "velocity",
                  "hangs in the air for as long as it pushes against a wall",
                  "Unless it is meant to cling, do not clear velocity.y when is_on_wall() is true.",
                  Severity::note));
}

/// A key that is let go ends a jump too, but not nearly every one at a wall. A wall slide may be meant to.
SymptomRef cut_jump(const NodeWatch& at) {
  constexpr int least_times = 2;
  if (!at.memory.last || at.frames_since_last != 1 || !at.memory.has_gravity) return nullptr;
  const WatchedFrame& last = *at.memory.last;
  const double rise = -last.gone().y;
  if (rise < at.map.layout().tile.y / 8 || std::abs(last.lost().y) > at.slack ||
      std::abs(last.lost().x) <= at.slack || !at.is_free_to({0, -rise}))
    return nullptr;
  ++at.memory.rises_at_walls;
  if (-at.now.move.y > rise / 8) return nullptr;
  const int ended = ++at.memory.rises_ended_at_walls;
  if (ended < least_times || 4 * ended < 3 * at.memory.rises_at_walls) return nullptr;
  return new_symptom(
      {{Verdict::snagged, rise}, Direction::up}, Cause::sticky,
      fmt::format("It rose by {} px in the frame before, and nothing is above it.", brief(rise)),
      node_advice(
          ProblemKind::code, at.body(), "velocity", "stops rising as soon as it touches a wall",
          "Unless it is meant to cling, clear an upward velocity when is_on_ceiling() is true, and not "
          "at a wall.",
          Severity::note));
}

/// Some games of pixel art are tuned to it, so this is only a note.
SymptomRef rounded_position(const NodeWatch& at) {
  constexpr int least_frames = 20;
  if (!at.memory.last || at.frames_since_last != 1 || !at.memory.settings) return nullptr;
  const Vec2 shift = at.now.start.at - at.memory.last->end.at;
  const Vec2 step = at.now.start.at - at.memory.last->start.at;
  constexpr double noise = 0.01;
  const bool is_whole = longest(per_axis([&](Axis axis) { return std::remainder(step[axis], 1); })) < noise;
  if (is_whole && std::abs(shift.x) < noise) return nullptr;
  if (!has_lasted(at.memory.rounded, is_whole && longest(shift) < 1, least_frames)) return nullptr;
  return new_symptom(
      {{Verdict::drifted, longest(shift)}, main_direction(shift)}, Cause::truncation,
      "Each of its moves begins on a whole pixel, and not where the last one ended.",
      node_advice(ProblemKind::code, at.body(), "position",
                  "has its position rounded after each move, so it jitters, and its speed is off",
                  "Leave the body's position as the engine gives it. For sharp pixels, turn on Snap 2D "
                  "Transforms to Pixel in the project's settings.",
                  Severity::note));
}

Advice uncollided_advice(const NodeWatch& at) {
  return node_advice(
      ProblemKind::code, at.body(), "position", "is moved into walls by code that does not collide",
      "Set the velocity and call move_and_slide(), in a dash too. Do not add to the position.");
}

/// A dash that adds to the position makes no move at all, until it is over.
SymptomRef moved_without_call(const NodeWatch& at) {
  constexpr std::int64_t longest_dash = 60;
  if (!at.memory.last || at.memory.last->is_misplaced() || at.frames_since_last < 2 ||
      at.frames_since_last > longest_dash || !at.frame.judgement.started_in_wall ||
      at.now.start.size != at.memory.last->end.size)
    return nullptr;
  const Vec2 quarter = at.now.start.size / 4;
  const double distance = straight_length(at.now.start.at - at.memory.last->end.at);
  if (is_free(at.map, shrunk(at.now.start, quarter)) ||
      distance > static_cast<double>(at.frames_since_last) * longest(at.now.start.size))
    return nullptr;
  return new_symptom(
      {{Verdict::embedded, quarter.y}}, Cause::moved_outside,
      fmt::format("It made no call of the engine for {} frames, and then was {} px away, inside a wall.",
                  at.frames_since_last - 1, brief(distance)),
      uncollided_advice(at));
}

/// The game's speeds may have been tuned to it, so this is only a note.
SymptomRef moved_twice(const NodeWatch& at) {
  constexpr int least_frames = 20;
  if (at.frames_since_last > 1) at.memory.moved_twice = 0;
  if (at.frames_since_last != 0 || !at.memory.last || !at.recorded.logged.game_frame) return nullptr;
  const Vec2 gone = at.now.gone();
  const bool is_repeat = gone.x != 0 && at.now.move.x == at.memory.last->move.x && at.memory.settings;
  if (!has_lasted(at.memory.moved_twice, is_repeat, least_frames)) return nullptr;
  return new_symptom({{Verdict::drifted, longest(gone)}, main_direction(gone)}, Cause::moved_outside,
                     "This is its second move of this frame, with the same velocity.",
                     node_advice(ProblemKind::code, at.body(), "move_and_slide",
                                 "is moved twice in a frame, and so goes twice as fast as its velocity says",
                                 "Call move_and_slide() once in each physics frame.", Severity::note));
}

}  // namespace tilescope
