// Least penetration, by the separating axis theorem. It creeps on slopes, snags on seams, and tunnels.
#include "swept.hpp"

namespace tilescope {
namespace {

struct Separation {
  Obstacles world;
  const Step& step;
  StepResult result{.at = step.box.at + step.move};

  void put(Vec2 at, Vec2 normal) {
    result.at = at;
    result.blocked |= bit(side_blocked_by(normal, 1));
    if (is_walkable(normal, 1)) result.normal = normal;
  }

  Vec2 pushed_out(const Obstacle& obstacle, std::size_t edge) const {
    Vec2 at = result.at - obstacle.normal(edge) * obstacle.distance(edge, result.at);
    if (edge < directions.size())
      at[axis_of(directions[edge])] = obstacle.edge(edge).from[axis_of(directions[edge])];
    return at;
  }

  void separate(const Obstacle& obstacle) {
    if (!obstacle.holds(result.at, 0)) return;
    const std::size_t nearest = obstacle.nearest_edge(result.at);
    const Vec2 to = pushed_out(obstacle, nearest);
    if (world.trace != nullptr) {
      event::LeastDepth least{obstacle.surface(nearest), {result.at, step.box.size}, {}, to};
      for (std::size_t edge = 0; edge < obstacle.edge_count(); ++edge)
        least.pushes.push_back(pushed_out(obstacle, edge) - result.at);
      world.trace->emplace_back(std::move(least));
    }
    put(to, obstacle.normal(nearest));
  }

  void lift(const Obstacle& obstacle) {
    const std::optional<Hit> hit =
        step.move != Vec2{} ? world.cast(obstacle, step.box.at, step.move) : std::nullopt;
    if (!hit) return;
    const Edge floor = hit->edge();
    const Vec2 to{result.at.x, height_at(floor, std::clamp(result.at.x, floor.from.x, floor.to.x))};
    if (to.y >= result.at.y) return;
    if (world.trace != nullptr)
      world.trace->emplace_back(event::Lifted{hit->surface(), {result.at, step.box.size}, to});
    put(to, floor.normal);
  }
};

StepResult step_sat(const Map& map, const Step& step, const Choices& /*choices*/, Trace* trace) {
  if (trace != nullptr) trace->emplace_back(event::Moved{step.box, step.move});
  Separation separation{detail::obstacles_of(map, step, trace), step};
  const Vec2 target = separation.result.at;
  separation.world.for_each({target, target}, [&](const Obstacle& obstacle) {
    obstacle.one_way ? separation.lift(obstacle) : separation.separate(obstacle);
  });
  return separation.result;
}

}  // namespace

extern const SolverInfo sat_solver{.name = "sat",
                                   .title = "Least penetration",
                                   .summary = "Each piece pushes along the normal with the shortest way out.",
                                   .step = step_sat,
                                   .knows = knows_all};

}  // namespace tilescope
