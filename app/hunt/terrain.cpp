#include "hunt/terrain.hpp"

#include "analysis/contacts.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {

bool can_start(const Map& map, const Box& box, Solids solids, const JudgeSettings& settings) {
  // A solver that does not know a round body would take it for its bounds.
  if (settings.knows.round && Obstacles{.solids = solids, .radius = box.radius}.is_round()) {
    const bool is_by_unknown = !settings.knows.shapes && map.any(map.overlapped(box), flag::unknown);
    return !is_by_unknown && is_free(map, box, before_their_moves(solids));
  }
  const CellRange cells = map.overlapped(box);
  const auto is_in = [&](const Solid& solid) { return !solid.one_way && overlaps(solid.box, box); };
  if (std::ranges::any_of(solids, is_in)) return false;
  if (!map.any(cells, flag::wall)) return true;
  if (!map.has_shapes() || !settings.knows.shapes) return false;
  const Obstacles world = obstacles_for(map, {}, {box.at, box.size});
  const auto is_stood_on = [&](Obstacle obstacle) {
    obstacle.body = bounds_of(foot_of({{}, box.size}, settings));
    for (std::size_t edge = directions.size(); edge < obstacle.edge_count(); ++edge) {
      if (is_walkable(obstacle.normal(edge), settings.habits.walk) &&
          obstacle.distance(edge, box.at) >= -world.near)
        return true;
    }
    return false;
  };
  return !world.any({box.at, box.at}, [&](const Obstacle& obstacle) {
    if (obstacle.piece == nullptr) return !obstacle.one_way && contains(cells, obstacle.cell);
    return !obstacle.one_way && obstacle.holds(box.at, world.near / 4) && !is_stood_on(obstacle);
  });
}

bool can_start_inside(const Map& map, const Box& box, Solids solids, const JudgeSettings& settings) {
  return lies_inside(map, map.overlapped(box)) && can_start(map, box, solids, settings);
}

void FrameSteps::take_next(const Terrain& level, const Knows& knows, Query& query) {
  Step& step = query.step;
  step.move = move;
  step.wanted_size = !last && knows.sizes && size != step.box.size ? size : std::nullopt;
  const std::vector<Solid> solids = level.solids.near(*level.map, step, frame);
  const bool has_ride = last != StepKind::ride && knows.solids && any_moves(solids);
  last = step.wanted_size ? StepKind::resize : has_ride ? StepKind::ride : StepKind::move;
  if (last != StepKind::move) step.move = {};
  query.set_solids(last == StepKind::resize ? before_their_moves(solids)
                   : has_ride               ? solids
                                            : after_their_moves(solids));
}

}  // namespace tilescope
