// A height map under one point of the box. It throws the box up from a slope's tall side, and hops downhill.
#include "resolver.hpp"

namespace tilescope {
namespace {

struct Ground {
  event::FootRead read;
  Vec2 normal{};
};

/// The top of the shape at the foot, if there is one.
Ground ground_under(const detail::Resolver& resolver) {
  const Map& map = resolver.map;
  const Vec2 foot{resolver.box.center().x, resolver.box.end().y};
  Cell cell{map.ruler(Axis::x).cell_at(foot.x), map.ruler(Axis::y).cell_before(foot.y)};
  resolver.record(event::Visited{{{cell.x, cell.x}, {cell.y - 1, cell.y}}});
  if (map.tile(cell) == Tile::solid) --cell.y;
  Ground ground{{foot, cell, std::nullopt}};
  const Vec2 corner = map.bounds_of(cell).low;
  const double x = foot.x - corner.x;
  for (const ScaledPiece& piece : map.pieces(cell)) {
    if (piece.one_way && resolver.step.ignore_one_way) continue;
    for (const Edge& edge : piece.edges) {
      if (edge.normal.y >= 0 || x < edge.from.x || x > edge.to.x) continue;
      const double top = corner.y + height_at(edge, x);
      if (ground.read.ground && *ground.read.ground <= top) continue;
      ground.read.ground = top;
      ground.normal = edge.normal;
    }
  }
  return ground;
}

StepResult step_foot(const Map& map, const Step& step, const Choices& /*choices*/, Trace* trace) {
  detail::Resolver resolver{map, step, trace};
  resolver.sees_shapes = false;
  event::FootRead before = ground_under(resolver).read;
  before.is_before_move = true;
  // On a slope the box's corner is sunk into the ground ahead, which must not count as a wall.
  if (before.ground)
    before.left_out = std::min(step.box.size.x / 2 + std::abs(step.move.x), 3 * step.box.size.y / 4);
  if (before.ground) resolver.record(before);
  resolver.box.size.y -= before.left_out;
  resolver.move_by({step.move.x, 0});
  resolver.run_pass(Axis::x, detail::SideBy::centers);
  resolver.box.size = step.box.size;

  resolver.move_by({0, step.move.y});
  const Ground after = ground_under(resolver);
  if (map.has_shapes()) resolver.record(after.read);
  if (!after.read.ground) resolver.run_pass(Axis::y, detail::SideBy::centers);
  StepResult result = resolver.result();
  if (after.read.ground && after.read.foot.y > *after.read.ground) {
    result.at.y = *after.read.ground - step.box.size.y;
    result.blocked |= bit(Direction::down);
    result.normal = after.normal;
    resolver.record(event::Pushed{after.read.cell, resolver.box, result.at});
  }
  return result;
}

}  // namespace

extern const SolverInfo foot_solver{
    .name = "foot",
    .title = "Foot on a height map",
    .summary = "Stands the bottom center on the shape under it; walls are axis-separated.",
    .step = step_foot,
    .knows = {.shapes = true, .slopes = true, .solids = true, .sizes = true},
    .habits = [](const Choices&) { return Habits{.foot = 0}; }};

}  // namespace tilescope
