// A body or a tile that is drawn like a wall, and that a setting lets the player through.
#include "log/godot/node_checks.hpp"

namespace tilescope {
namespace {

struct GhostWords {
  Cause cause = Cause::missing_shape;
  std::string flaw;
  std::string fix;
};

GhostWords ghost_words(const NodeWatch& at, const DrawnBody& ghost) {
  const std::string place = node_words(ghost.origin);
  if (!ghost.origin.tile.empty()) {
    return {Cause::missing_shape, "which has no shape, though it has one when it is flipped",
            "In the TileSet editor, draw its polygon. Each alternative of a tile has shapes of its own."};
  }
  if (ghost.missed_by == "collision_mask") {
    return {
        Cause::wrong_layer, "which is on no layer of its collision_mask",
        fmt::format("Put {} on a collision layer that is in the mask of {}, or add its layer to that mask.",
                    place, node_words(at.body()))};
  }
  if (ghost.missed_by == "one_way_collision") {
    return {Cause::one_way, "a wall whose shape is one-way",
            fmt::format("Turn off one_way_collision in the shape of {}.", place)};
  }
  if (ghost.missed_by == "disabled")
    return {Cause::missing_shape, "whose shape is disabled", fmt::format("Enable the shape of {}.", place)};
  if (ghost.missed_by == "collision_enabled") {
    return {Cause::missing_shape, "whose collision is turned off",
            fmt::format("Turn on collision_enabled of {}.", place)};
  }
  return {Cause::missing_shape, "which has no shape",
          fmt::format("Give {} a CollisionShape2D, and give that a shape.", place)};
}

}  // namespace

SymptomRef ghost(const NodeWatch& at) {
  if (!at.recorded.drawn || at.recorded.drawn->missed_by.empty()) return nullptr;
  const DrawnBody& drawn = *at.recorded.drawn;
  const Severity severity = drawn.may_be_meant ? Severity::note : Severity::error;
  if (drawn.missed_by == "flip_h") {
    return new_symptom(
        {{Verdict::snagged, 1}, drawn.met.value_or(Direction::up)}, Cause::off_sprite,
        "Another alternative of the tile has the same polygon, and is not flipped.",
        node_advice(
            ProblemKind::setting, drawn.origin, drawn.missed_by,
            fmt::format("is stopped by thin air at {}, whose picture is flipped and whose shape is not",
                        drawn.name()),
            "In the TileSet editor, flip its polygon too. An alternative's Flip H turns only the picture."));
  }
  if (drawn.met == Direction::up) {
    return new_symptom(
        {{Verdict::snagged, 1}, Direction::up}, Cause::one_way, "The bodies beside it are one-way.",
        node_advice(
            ProblemKind::setting, drawn.origin, drawn.missed_by,
            fmt::format("bumps its head on {}, which is solid in a one-way platform", drawn.origin.node),
            fmt::format("Turn on one_way_collision in the shape of {}.", node_words(drawn.origin)),
            severity));
  }
  const GhostWords words = ghost_words(at, drawn);
  return new_symptom(
      {{Verdict::tunneled, 1}, main_direction(at.now.move)}, words.cause, "It is inside what is drawn there.",
      node_advice(ProblemKind::setting, drawn.origin, drawn.missed_by,
                  fmt::format("goes through {}, {}", drawn.name(), words.flaw), words.fix, severity));
}

}  // namespace tilescope
