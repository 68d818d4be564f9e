// Least penetration, by the separating axis theorem. It creeps on slopes, snags on seams, and tunnels.
#include "swept.hpp"

namespace tilescope {
namespace {

struct LeastPenetration {
  Obstacles world;
  const Step& step;
  StepResult result{.at = step.box.at + step.move};

  void put(Vec2 at, Vec2 normal) {
    result.at = at;
    result.blocked |= bit(side_blocked_by(normal, 1));
    if (is_walkable(normal, 1)) result.normal = normal;
  }

  Vec2 pushed_out(const ObstacleEdge& face) const {
    Vec2 at = result.at - face.normal() * face.distance(result.at);
    if (!is_slope(face.normal())) {
      const Axis axis = axis_of(main_direction(face.normal()));
      at[axis] = face.edge().from[axis];
    }
    return at;
  }

  void separate(const Obstacle& obstacle) {
    if (!obstacle.holds(result.at, 0)) return;
    const ObstacleEdge nearest = face_of(obstacle, obstacle.separation(result.at));
    const Vec2 to = pushed_out(nearest);
    if (world.trace != nullptr) {
      event::LeastDepth least{nearest.surface(), placed_at(step.box, result.at), {}, to};
      for (std::size_t edge = 0; edge < obstacle.edge_count(); ++edge)
        least.pushes.push_back(pushed_out({obstacle, edge}) - result.at);
      if (nearest.is_arc()) least.pushes.push_back(to - result.at);
      world.trace->emplace_back(std::move(least));
    }
    put(to, nearest.normal());
  }

  void lift(const Obstacle& obstacle) {
    const std::optional<Hit> hit =
        step.move != Vec2{} ? world.cast(obstacle, step.box.at, step.move) : std::nullopt;
    if (!hit) return;
    if (hit->is_arc()) return separate(obstacle);
    const Edge floor = hit->edge();
    const Vec2 to{result.at.x, height_at(floor, std::clamp(result.at.x, floor.from.x, floor.to.x))};
    if (to.y >= result.at.y) return;
    if (world.trace != nullptr)
      world.trace->emplace_back(event::Lifted{hit->surface(), placed_at(step.box, result.at), to});
    put(to, floor.normal);
  }
};

StepResult step_sat(const Map& map, const Step& step, const Choices& /*choices*/, Trace* trace) {
  if (trace != nullptr) trace->emplace_back(event::Moved{step.box, step.move});
  LeastPenetration separation{detail::obstacles_of(map, step, trace), step};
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
