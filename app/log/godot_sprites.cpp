#include "log/godot_sprites.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

/// How far the shape reaches past the sprite on that side. It is negative where the sprite goes further.
double overhang(const DrawnBody& body, Direction side) {
  const Axis axis = axis_of(side);
  return is_positive(side) ? body.shape.end()[axis] - body.sprite.end()[axis]
                           : body.sprite.at[axis] - body.shape.at[axis];
}

std::string pixels(double length) {
  return brief(std::round(std::abs(length))) + " px";
}

/// `change` is what to do with the shape, which stands in it as {}.
Advice sprite_advice(const DrawnBody& body, std::string symptom, const std::string& change,
                     Severity severity = Severity::error) {
  return {.kind = ProblemKind::setting,
          .engine = Engine::godot,
          .symptom = std::move(symptom),
          .fix = fmt::format("In {}, {}. To see it as you play, turn on Debug, Visible Collision Shapes.",
                             body.origin.file.empty() ? "its scene" : body.origin.file,
                             fmt::format(fmt::runtime(change), "the shape of " + body.origin.node)),
          .severity = severity,
          .culprit = body.origin,
          .property = "shape",
          .shows_in_moves = true};
}

/// A sprite may have a sword or a tuft of grass on any side. But then the shape does not stick out opposite
/// it.
std::optional<Direction> shift_of(const DrawnBody& body, Axis axis, double least) {
  for (const bool is_positive : {false, true}) {
    const Direction side = direction_on(axis, is_positive);
    if (overhang(body, side) > least && overhang(body, opposite(side)) < -least) return side;
  }
  return std::nullopt;
}

std::string move_back(const DrawnBody& body, Direction shift) {
  const Direction back = opposite(shift);
  const double by = axis_of(shift) == Axis::y ? overhang(body, Direction::down)
                                              : (overhang(body, shift) - overhang(body, back)) / 2;
  return fmt::format("move {{}} {} by {}", name_of(back), pixels(by));
}

std::string fit_width(const DrawnBody& body) {
  return fmt::format("change the width of {{}} from {} to about {}", pixels(body.shape.size.x),
                     pixels(body.sprite.size.x));
}

}  // namespace

std::optional<Advice> player_off_sprite(const DrawnBody& player, Vec2 tile, bool is_floating) {
  const Vec2 size = player.sprite.size;
  // What is so low is only its shadow.
  if (3 * size.y < player.shape.size.y) return std::nullopt;
  const Vec2 least = per_axis([&](Axis axis) { return std::max(size[axis] / 5, tile[axis] / 8); });
  if (const auto side = shift_of(player, Axis::x, least.x)) {
    return sprite_advice(
        player,
        "has its shape beside its sprite, so it sinks into walls on one side and stops short "
        "on the other",
        move_back(player, *side));
  }
  const double gap = std::min(overhang(player, Direction::left), overhang(player, Direction::right));
  if (gap > std::max(size.x, tile.x) / 4) {
    return sprite_advice(
        player,
        fmt::format("has a shape much wider than its sprite, so it stops {} short of walls", pixels(gap)),
        fit_width(player));
  }
  // Seen from above, the shape is most often put at the feet.
  if (is_floating) return std::nullopt;
  const double below = overhang(player, Direction::down);
  const bool is_shifted = shift_of(player, Axis::y, least.y).has_value();
  if (!is_shifted && std::abs(below) <= std::max(size.y, tile.y) / 4) return std::nullopt;
  // A ghost is meant to hover, and a sprite may have a shadow under its feet.
  return sprite_advice(player,
                       fmt::format("is drawn {} {} the floor, since its shape does not end at its feet",
                                   pixels(below), below > 0 ? "above" : "deep in"),
                       move_back(player, direction_on(Axis::y, below > 0)),
                       is_shifted ? Severity::error : Severity::note);
}

std::optional<Advice> floor_off_sprite(const DrawnBody& floor, Vec2 tile) {
  const Vec2 size = floor.sprite.size;
  const std::string& name = floor.origin.node;
  const double least_x = std::max(size.x / 10, tile.x / 3);
  const double least_y = std::max(size.y, tile.y) / 4;
  const double above = overhang(floor, Direction::up);
  const double left = overhang(floor, Direction::left);
  const double right = overhang(floor, Direction::right);
  const char* line_up = "line up {} with the top of its sprite";
  if (std::max(left, right) <= least_x && above > least_y) {
    return sprite_advice(
        floor,
        fmt::format("stands on air over {}, whose shape reaches {} above its sprite", name, pixels(above)),
        line_up);
  }
  if (std::max(std::abs(left), std::abs(right)) <= least_x) {
    if (!shift_of(floor, Axis::y, least_y)) return std::nullopt;
    return sprite_advice(floor, fmt::format("sinks {} into {}, whose shape is too low", pixels(above), name),
                         line_up);
  }
  // Otherwise the sprite may be a tree with one branch to stand on, or a bush on a long floor.
  if (std::abs(above) > tile.y / 4 || size.x < size.y) return std::nullopt;
  const auto shift = shift_of(floor, Axis::x, least_x);
  const bool is_short = std::min(left, right) < -least_x;
  return sprite_advice(floor,
                       is_short ? fmt::format("falls through an end of {}, which has no shape there", name)
                                : fmt::format("stands on air beside {}, whose shape is too wide", name),
                       shift ? move_back(floor, *shift) : fit_width(floor));
}

}  // namespace tilescope
