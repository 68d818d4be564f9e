// A player who starts inside a wall.
#include "levels/vocabulary.hpp"
#include "lint/checks/checks.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {

CheckOutcome check_start(Inspection& at) {
  if (!at.subject.start && !at.subject.default_start) return lacks_start;
  Box start = at.subject.start ? *at.subject.start : *at.subject.default_start;
  const bool has_size = start.size != Vec2{};
  const bool is_body = has_size && at.subject.body && at.subject.body->is_known;
  if (!has_size) start = grown(start, at.tile / 64);
  const Vec2 reach = start.size + at.tile * 2;
  const Obstacles obstacles = at.obstacles_in(grown(start, reach), start);
  if (!obstacles.holds(start.at, obstacles.near)) return {};
  const std::optional<Vec2> free = nearest_free(at.map, start, reach, obstacles.solids);
  const Vec2 way_out = free.value_or(start.at + reach) - start.at;
  // An engine pushes a body out of a wall that it only dips into.
  const double share = longest(divided(way_out, has_size ? start.size : at.tile));
  if (share < 0.25 && longest(divided(way_out, at.tile)) < 0.25) return {};

  std::optional<Owner> owner;
  obstacles.for_each({start.at, start.at}, [&](const Obstacle& wall) {
    if (!owner && !wall.one_way && wall.holds(start.at, obstacles.near))
      owner = at.collider_at(intersection(wall.surface(0).owner, start).center());
  });
  if (owner && owner->value->moves) return {};
  const Spawn* spawn =
      at.subject.origins && at.subject.origins->level().spawn ? &*at.subject.origins->level().spawn : nullptr;
  Origin culprit = at.subject.origin();
  if (spawn != nullptr) culprit.node = spawn->name;
  // A marker is seldom placed to the pixel, and a script may move a player who has never been placed.
  const bool is_players =
      at.subject.start && (is_body || (spawn != nullptr && spawn->rank > bare_spawn_rank));
  // A marker with only walls all around more likely shows that a backdrop was taken for walls.
  const bool is_wall_sure = !(owner && owner->is_scripted()) && (free || is_body);
  const std::string wall = owner ? ": " + origin_words(at.origin_of(owner, {})) : "";
  at.add({Cause::starts_in_wall, error_if(is_players && is_wall_sure && share > (is_body ? 0.5 : 0.99)),
          culprit},
         {.spot = start.center(),
          .area = start,
          .body = has_size ? start : placed_at(at.body(), start.center() - at.body().size / 2),
          .move = {0, at.tile.y / 16},
          .encounter = Encounter::entered,
          .size = free ? length(way_out) : 0},
         [&] {
           return FlawWords{
               fmt::format("{}the player starts inside a wall{}.",
                           at.subject.start ? "" : "unless a script moves it, ", wall),
               free ? fmt::format("Move {} by {}.", spawn != nullptr ? excerpt(spawn->name) : "the start",
                                  brief(way_out))
                    : "Move the start into the open."};
         });
  return {};
}

}  // namespace tilescope
