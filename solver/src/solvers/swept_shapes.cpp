// `swept` among any obstacles.
#include "../query/escape.hpp"
#include "shape_sweep.hpp"

namespace tilescope::detail {

StepResult sweep_obstacles(Obstacles world, Vec2 start, Vec2 move, const SweepOptions& options) {
  Gathered room;
  world.gather(grown(bounds_of(start, start + move), {0, std::abs(move.x)}), room);
  const std::optional<Vec2> free =
      nearest_way_out(world, start, world.map->layout().tile * limits::escape_tiles);
  if (!free) return {.at = start, .failure = Failure::buried};
  // A push as small as rounding is not worth a word, and must not stop the box.
  const Sides pushed = sides_against(*free - start, 4 * world.near);
  if (pushed != 0 && world.trace != nullptr)
    world.trace->emplace_back(event::Freed{world.box_at(start), *free});
  ShapeSweep<Obstacles> sweep{world, options, move, *free};
  sweep.blocked = pushed;
  sweep.ground = flat_normal(pushed);
  return result_of(sweep.run());
}

}  // namespace tilescope::detail
