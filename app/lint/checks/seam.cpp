// A rigid body with a flat bottom sinks a little into its floor, and so meets the side of the next collider.
#include "lint/checks/checks.hpp"

namespace tilescope {
namespace {

void report_joint(Inspection& at, const Owner& tile) {
  const Origins& origins = *at.subject.origins;
  const Box top = bounds_of(origins.outlines_of(tile));
  const Vec2 move{at.tile.x / 4, at.tile.y / 16};
  const Box body = placed_at(at.body(), top.at - at.body().size - Vec2{move.x / 2, 0});
  const Obstacles obstacles = at.obstacles_in(grown(body, at.tile), body);
  const std::optional<Hit> floor = obstacles.cast(body.at, {0, move.y});
  if (!floor || floor->time > 0.01 || is_slope(floor->normal()) || obstacles.cast(body.at, {move.x, 0}) ||
      obstacles.holds(body.at, obstacles.near) || !at.is_played(body))
    return;
  const LintBody& player = *at.subject.body;
  at.add({Cause::seam, error_if(player.is_known), player.shape, "shape"},
         {.spot = top.at, .area = {top.at, {0, at.tile.y / 4}}, .body = body, .move = move}, [&] {
           return FlawWords{fmt::format("the player is a RigidBody2D with a flat bottom, so it catches where "
                                        "the colliders of layer {} join.",
                                        tile.layer->name),
                            fmt::format("Give {} a capsule or a circle, or make the player a character body.",
                                        owner_words(player.shape))};
         });
}

}  // namespace

CheckOutcome check_seams(Inspection& at) {
  if (!is_godot(at.subject.editor())) return does_not_apply;
  if (!at.subject.body) return lacks_body;
  if (!at.subject.body->is_rigid || at.body().radius > 0) return {};
  const Origins& origins = *at.subject.origins;
  for (const auto& [index, choices] : origins.selection()) {
    const LevelLayer& layer = origins.level().layers[index];
    for_each_value(layer, [&](Cell cell, std::size_t value) {
      const Owner tile{&layer, &layer.values[value], nullptr, cell};
      const std::optional<Owner> above = Origins::tile_in(layer, neighbour(cell, Direction::up));
      if (cell.x % layer.physics.collider_side == 0 && origins.collides(tile) &&
          !(above && origins.collides(*above)))
        report_joint(at, tile);
    });
  }
  return {};
}

}  // namespace tilescope
