// The commonest move among shapes: along one slope, with nothing else near. It gives the same bits as
// swept_shapes.cpp, in one pass over the cells, and a test holds the two equal.
#include "swept.hpp"

namespace tilescope::detail {
namespace {

struct Stride {
  const Obstacles& world;
  Vec2 start;
  Vec2 end{};
  Vec2 normal{};
  const ScaledPiece* piece = nullptr;
  Cell cell{};

  /// Looks for the slope under the box's right or left bottom corner. It must reach past `x`.
  bool find_slope(double x, double walk) {
    const Map& map = *world.map;
    const Index row = map.ruler(Axis::y).cell_at(start.y + world.body.high.y);
    const Index left = map.ruler(Axis::x).cell_at(start.x);
    const Index right = map.ruler(Axis::x).cell_at(start.x + world.body.high.x);
    // Either is as likely, so the first to try is chosen without a branch.
    const Index first = left + (right - left) * static_cast<Index>(map.flags({right, row}) != 0);
    return find_slope_in({first, row}, x, walk) || (first != left && find_slope_in({left, row}, x, walk));
  }

  bool find_slope_in(Cell under, double x, double walk) {
    const Map& map = *world.map;
    cell = under;
    for (const ScaledPiece& candidate : map.pieces(cell)) {
      const Obstacle obstacle{{}, world.body, map.bounds_of(cell).low, &candidate};
      for (std::size_t index = directions.size(); index < candidate.edges.size(); ++index) {
        const Edge edge = obstacle.edge(index);
        const double room = std::min(std::min(start.x, x) - edge.from.x, edge.to.x - std::max(start.x, x));
        if (candidate.one_way || !is_walkable(edge.normal, walk) || room <= 2 * world.near ||
            std::abs(obstacle.distance(index, start)) > world.near / 8)
          continue;
        end = {x, height_at(edge, x)};
        normal = edge.normal;
        piece = &candidate;
        return true;
      }
    }
    return false;
  }

  /// Whether the stride surely keeps off the obstacle, though it may be on the line of one of its slopes.
  bool is_clear_of(const Obstacle& obstacle) const {
    if (obstacle.piece == piece && obstacle.cell == cell) return true;
    for (std::size_t index = directions.size(); index < obstacle.edge_count() && !obstacle.one_way; ++index) {
      const double gap = std::min(obstacle.distance(index, start), obstacle.distance(index, end));
      const Edge edge = obstacle.edge(index);
      const double beside = std::max(edge.from.x - start.x, start.x - edge.to.x);
      if (gap > 2 * world.near || (gap >= -world.near / 8 && beside > 2 * world.near)) return true;
    }
    return false;
  }
};

}  // namespace

[[gnu::flatten]] std::optional<Footing> stride(const Map& map, const Step& step,
                                               const SweepOptions& options) {
  if (!options.stick || options.slope != SlopeStyle::climb || step.move.y < 0) return std::nullopt;
  const Obstacles world = obstacles_of(map, step, nullptr);
  const double x = step.box.at.x + step.move.x;
  Stride stride{world, step.box.at};
  if (x == step.box.at.x || !stride.find_slope(x, options.walk)) return std::nullopt;
  const auto may_block = [&](const Obstacle& obstacle) { return !stride.is_clear_of(obstacle); };
  if (world.any(bounds_of(stride.start, stride.end), may_block)) return std::nullopt;
  return Footing{stride.end, stride.normal};
}

}  // namespace tilescope::detail
