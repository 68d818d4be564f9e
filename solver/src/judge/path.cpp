// Whether a body can get from one position to another, which is the test for tunneling.
#include <numbers>

#include "contact_query.hpp"
#include "tilescope/limits.hpp"

namespace tilescope::detail {
namespace {

/// A path around an arc bends at up to this many points.
constexpr double most_bends_on_arc = 64;

struct PathSearch {
  const PathQuery& path;
  const Tolerances& tolerances;
  Obstacles world;
  double height = 0;   // Of the real body.
  double slop = 0;     // How deep the path may go into an obstacle.
  double overlap = 0;  // How far past its ends a one-way floor stops the path.
  double radius = 0;   // Of the real body.

  /// How far outside its arcs the bends lie, between the shrunk body's obstacles and the real one's.
  double bend_gap() const { return std::min(path.inset.x, path.inset.y) / 2; }
  /// Of so many chords, none cuts deeper into the arc than that. Those of a quarter circle cut into it by up
  /// to its radius over twice the square of their count.
  double chords_for(const Arc& arc) const {
    const double for_quarter = std::min(std::sqrt(arc.radius / (2 * bend_gap())), most_bends_on_arc);
    return std::max(1.0, std::ceil(for_quarter * straight_length(arc.to - arc.from) / std::numbers::sqrt2));
  }
  double depth_allowed(const Obstacle& obstacle) const {
    const double cut = obstacle.radius / (2 * most_bends_on_arc * most_bends_on_arc) - bend_gap();
    return path.window ? slop + std::max(cut, 0.0) : slop;
  }

  bool counts(const Obstacle& one_way, std::size_t edge) const {
    const Vec2 normal = one_way.normal(edge);
    if (normal.y >= 0) return false;
    if (owner_of(one_way).is_whole_tile())
      return one_way.cell.y > world.map->ruler(Axis::y).covered(path.one_way_start.y, height).last;
    const double real_gap = one_way.distance(edge, path.one_way_start) - std::abs(normal.x) * path.inset.x +
                            normal.y * path.inset.y + (radius - world.radius) * (length(normal) - 1);
    return real_gap >= -world.near && world.blocks(one_way, edge);
  }

  bool stops(const Obstacle& obstacle, Vec2 from, Vec2 to) const {
    if (!obstacle.one_way) {
      const Passage passage = obstacle.passage(from, to - from, depth_allowed(obstacle));
      return std::max(passage.enter, 0.0) < std::min(passage.leave, 1.0);
    }
    for (std::size_t index = 0; index < obstacle.edge_count(); ++index) {
      const double before = obstacle.distance(index, from) + slop;
      const double after = obstacle.distance(index, to) + slop;
      if (before < 0 || after >= 0 || !counts(obstacle, index)) continue;
      const double x = from.x + (to.x - from.x) * (before / (before - after));
      const Edge floor = obstacle.edge(index);
      if (x >= floor.from.x - overlap && x <= floor.to.x + overlap) return true;
    }
    return false;
  }

  bool is_clear(Vec2 from, Vec2 to) const {
    return !world.any(bounds_of(from, to),
                      [&](const Obstacle& obstacle) { return stops(obstacle, from, to); });
  }

  /// The straight line and the two L-shaped paths settle nearly every step.
  bool has_simple_path() const {
    const auto is_clear_by = [&](Vec2 bend) { return is_clear(path.from, bend) && is_clear(bend, path.to); };
    if (is_clear(path.from, path.to)) return true;
    return is_slope(path.to - path.from) &&
           (is_clear_by({path.to.x, path.from.y}) || is_clear_by({path.from.x, path.to.y}));
  }

  /// Without slopes, freedom changes only at the obstacles' sides. So a path that never turns back can be
  /// moved onto the grid of their lines, which is walked row by row.
  PathAnswer walk_grid() const {
    if (!is_slope(path.to - path.from)) return PathAnswer::none;
    const Bounds window = bounds_of(path.from, path.to);
    Pair<std::vector<double>> lines{{path.from.x, path.to.x}, {path.from.y, path.to.y}};
    std::size_t pieces = 0;
    world.for_each(window, [&](const Obstacle& obstacle) {
      pieces += owner_of(obstacle).is_whole_tile() ? 0U : 1U;
      for (const Axis axis : axes) {
        for (const double line : {obstacle.bounds.low[axis], obstacle.bounds.high[axis]}) {
          if (line > window.low[axis] && line < window.high[axis]) lines[axis].push_back(line);
        }
      }
    });
    if (pieces > limits::path_pieces) return PathAnswer::too_many_pieces;
    for (const Axis axis : axes) {
      std::sort(lines[axis].begin(), lines[axis].end());
      lines[axis].erase(std::unique(lines[axis].begin(), lines[axis].end()), lines[axis].end());
      if (path.to[axis] < path.from[axis]) std::reverse(lines[axis].begin(), lines[axis].end());
    }
    std::vector<bool> reached(lines.x.size());
    reached[0] = true;
    for (std::size_t row = 0; row < lines.y.size(); ++row) {
      for (std::size_t col = 0; col < lines.x.size(); ++col) {
        const Vec2 at{lines.x[col], lines.y[row]};
        reached[col] = (reached[col] && (row == 0 || is_clear({at.x, lines.y[row - 1]}, at))) ||
                       (col > 0 && reached[col - 1] && is_clear({lines.x[col - 1], at.y}, at));
      }
    }
    return reached.back() ? PathAnswer::exists : PathAnswer::none;
  }

  bool is_deep_in_wall(const Obstacle& obstacle) const {
    const auto is_solid = [&](Cell cell) { return world.map->tile(cell) == Tile::solid; };
    return obstacle.solid == nullptr && is_solid(obstacle.cell) &&
           std::all_of(directions.begin(), directions.end(),
                       [&](Direction side) { return is_solid(neighbour(obstacle.cell, side)); });
  }

  std::vector<Vec2> bends_among(const std::vector<Obstacle>& obstacles, const Bounds& window) const {
    std::vector<Vec2> bends;
    const auto add = [&](Vec2 point) {
      if (touches(window, {point, point}) && std::find(bends.begin(), bends.end(), point) == bends.end() &&
          !world.holds(point, slop))
        bends.push_back(point);
    };
    const Bounds inside = grown(window, Vec2{1, 1} * -tolerances.near);
    for (const Obstacle& obstacle : obstacles) {
      for (std::size_t index = 0; !obstacle.one_way && index < obstacle.arc_count(); ++index) {
        std::optional<Arc> arc = world.blocking_arc(obstacle, index);
        if (arc) arc = clipped({arc->center, arc->radius + bend_gap(), arc->from, arc->to}, inside);
        if (!arc) continue;
        const auto chords = static_cast<int>(chords_for(*arc));
        for (int bend = 0; bend <= chords; ++bend)
          add(arc->point(arc->normal_at(static_cast<double>(bend) / chords)));
      }
      for (std::size_t index = 0; index < obstacle.edge_count(); ++index) {
        if (obstacle.one_way && !counts(obstacle, index)) continue;
        const Edge edge = obstacle.edge(index);
        if (!obstacle.one_way) {
          add(edge.from);
          add(edge.to);
          continue;
        }
        const Vec2 along = Vec2{-edge.normal.y, edge.normal.x} / -edge.normal.y;
        for (const auto& [end, outward] : {std::pair{edge.from, along * -1}, std::pair{edge.to, along}}) {
          // A little past a steep floor on x is far past it on y, which may be inside a ceiling.
          const bool has_room = !world.holds(end + outward * tolerances.least_face(), slop);
          const Vec2 past = end + outward * (has_room ? tolerances.least_face() : tolerances.exact_reach());
          add(past);
          // From just below its line, a path can go on beneath the floor at any angle.
          add(past - edge.normal * tolerances.exact_reach());
        }
      }
    }
    return bends;
  }

  /// A shortest path bends only at the corners of obstacles and at the ends of one-way floors. So there is a
  /// path if those can see each other from the start to the end.
  PathAnswer flood_corners(const Bounds& window) const {
    std::vector<Obstacle> obstacles;
    const bool has_too_many = world.any(window, [&](const Obstacle& obstacle) {
      if (!is_deep_in_wall(obstacle)) obstacles.push_back(obstacle);
      return obstacles.size() > limits::path_pieces;
    });
    if (has_too_many) return PathAnswer::too_many_pieces;
    const auto sees = [&](Vec2 a, Vec2 b) {
      const Bounds way = grown(bounds_of(a, b), Vec2{1, 1} * tolerances.least_face());
      return std::none_of(obstacles.begin(), obstacles.end(), [&](const Obstacle& obstacle) {
        return touches(obstacle.bounds, way) && stops(obstacle, a, b);
      });
    };
    std::vector<Vec2> unreached = bends_among(obstacles, window);
    for (std::vector<Vec2> front{path.from}; !front.empty();) {
      const Vec2 from = front.back();
      front.pop_back();
      if (sees(from, path.to)) return PathAnswer::exists;
      const auto seen =
          std::partition(unreached.begin(), unreached.end(), [&](Vec2 bend) { return !sees(from, bend); });
      front.insert(front.end(), seen, unreached.end());
      unreached.erase(seen, unreached.end());
    }
    return PathAnswer::none;
  }
};

}  // namespace

PathAnswer ContactQuery::find_path(const PathQuery& path) const {
  const double depth = path.window ? tolerances_.sliding_depth() : slop();
  // The grid's lines run through the ends of one-way tops, so there the ends must be open. Those of a
  // circle meet end to end.
  const bool has_open_ends = !path.window && real_.radius == 0;
  PathSearch search{path,        tolerances_, shrunk_by(path.inset),
                    size_.y,     depth,       has_open_ends ? -depth : tolerances_.seam_overlap(),
                    real_.radius};
  search.world.gathered = shrunk_.gathered;
  if (search.has_simple_path()) return PathAnswer::exists;
  return path.window ? search.flood_corners(grown(*path.window, Vec2{1, 1} * tolerances_.contact_reach()))
                     : search.walk_grid();
}

}  // namespace tilescope::detail
