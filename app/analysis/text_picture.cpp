// A frame as a few lines of text.
#include <fmt/format.h>

#include "analysis/explain.hpp"
#include "base/text.hpp"
#include "tilescope/free_space.hpp"
#include "tilescope/obstacles.hpp"

namespace tilescope {
namespace {

constexpr Cell most_characters{24, 12};

struct Panel {
  std::string_view title;
  char letter;
  Box box;
  Movers movers = Movers::at_end;
};

/// What is at the middle of a patch.
char ground_at(const Map& map, Solids solids, Movers movers, const Box& patch) {
  const Vec2 middle = patch.center();
  const Cell cell = map.cell_at(middle);
  const Bounds row = grown(Bounds{middle, middle}, {0, patch.size.y / 2});
  Obstacles world = obstacles_for(map, solids, {middle, {}});
  world.movers = movers;
  char found = map.pieces(cell).empty() ? symbol_of(map.tile(cell)) : '.';
  world.for_each({middle, middle}, [&](const Obstacle& obstacle) {
    if (obstacle.solid != nullptr) found = obstacle.one_way ? '-' : '=';
    if (obstacle.piece != nullptr && obstacle.holds(middle, -world.near))
      found = obstacle.one_way ? '-' : '#';
    for (std::size_t edge = directions.size(); edge < obstacle.edge_count(); ++edge) {
      const Vec2 normal = obstacle.normal(edge);
      if (clipped(obstacle.edge(edge), row)) found = normal.x * normal.y > 0 ? '/' : '\\';
    }
  });
  return found;
}

char character_at(const Map& map, Solids solids, const Box& patch, const Panel& panel) {
  if (!overlaps(patch, panel.box)) return ground_at(map, solids, panel.movers, patch);
  Box shared = intersection(patch, panel.box);
  if (const double radius = panel.box.radius; radius > 0) {
    // A round box is drawn where it covers the middle of what they share.
    if (!Obstacle{.bounds = bounds_of(panel.box), .body = {}, .radius = radius}.holds(shared.center(), 0))
      return ground_at(map, solids, panel.movers, patch);
    shared = {shared.center(), shared.size / 1024};
  }
  if (solids.empty()) return is_free(map, shared) ? panel.letter : 'X';
  Obstacles world = obstacles_for(map, solids, shared);
  world.movers = panel.movers;
  return world.holds(shared.at, world.near) ? 'X' : panel.letter;
}

}  // namespace

std::string text_picture(const Map& map, const Frame& frame, std::optional<Vec2> expected) {
  std::vector<Panel> panels{{"start", 'S', frame.start(), Movers::at_start}, {"result", 'R', frame.end()}};
  if (expected) panels.push_back({"expected", 'E', placed_at(frame.start(), *expected)});
  Box around = frame.start();
  for (const Panel& panel : panels) around = hull(around, panel.box);
  const CellRange cells = grown(map.overlapped(around), 1);
  const Box area = map.box_of(cells);
  // A character is about twice as tall as wide.
  const Cell per_tile = size_of(cells).x <= 6 && size_of(cells).y <= 6 ? Cell{4, 2} : Cell{2, 1};
  const Cell count = per_axis(
      [&](Axis axis) { return std::min(cells[axis].count() * per_tile[axis], most_characters[axis]); });
  const Vec2 patch = per_axis([&](Axis axis) { return area.size[axis] / static_cast<double>(count[axis]); });

  const Solids solids = frame.query.step.solids;
  std::string text;
  for (Index row = -1; row < count.y; ++row) {
    for (const Panel& panel : panels) {
      std::string line(row < 0 ? panel.title : "");
      for (Index col = 0; row >= 0 && col < count.x; ++col) {
        const Vec2 offset{patch.x * static_cast<double>(col), patch.y * static_cast<double>(row)};
        line += character_at(map, solids, {area.at + offset, patch}, panel);
      }
      text += fmt::format("  {:<{}}", line, std::max<Index>(count.x, 8));
    }
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  return text + fmt::format("  top-left {}; # wall, - one-way, {}X box in a wall\n", brief(area.at),
                            solids.empty() ? "" : "= solid, ");
}

}  // namespace tilescope
